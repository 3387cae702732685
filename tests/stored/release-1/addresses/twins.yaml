grammar: classes.plex
label: big
