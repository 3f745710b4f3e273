"""Who may use each route. Each feature's module has its `ROUTES`, and may make `targets` for them to point to."""

from importlib import import_module
from pkgutil import iter_modules

FEATURES = [import_module(f"{__name__}.{found.name}") for found in iter_modules(__path__) if found.name != "route"]
ROUTES = {name: route for feature in FEATURES for name, route in feature.ROUTES.items()}
