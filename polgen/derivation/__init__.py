"""From a grammar and a source of draws to a placed scene."""
