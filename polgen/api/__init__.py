"""The code behind the public names. Users import them from `polgen` itself."""
