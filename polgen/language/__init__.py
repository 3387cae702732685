"""The .plex language: from text to a checked grammar whose expressions are closures."""
