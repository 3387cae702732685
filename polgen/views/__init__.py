"""Trees and pictures for people to look at: printed trees, drawings and contact sheets."""
