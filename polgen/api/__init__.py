"""The code behind the public names, which users import from `polgen` itself, and behind `polgen validate`."""
