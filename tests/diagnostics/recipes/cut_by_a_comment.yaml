grammar: lamp.plex
where: true and true #or false
