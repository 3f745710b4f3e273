from tests.support.routes.route import GM, OPEN, Route

PAGES = {"import": Route("campaign", GM, GM), "csv": Route("campaign", OPEN), "xlsx": Route("campaign", OPEN)}
LISTS = ("ship-classes", "initiative-classes", "ground-tables")

ROUTES = {f"{listed}-{page}": route for listed in LISTS for page, route in PAGES.items()}
