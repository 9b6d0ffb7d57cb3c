"""The routes of the Rules tab."""

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.routing import Route

from appliance.house_page import rule_form
from appliance.house_page.door import Door
from appliance.house_page.drafts import LONGEST_NAME, Draft, deleting, read_back, saving
from appliance.house_page.rule_fields import GROUPS
from appliance.table.model.changes import UseRules

FORM = {"groups": GROUPS, "written": rule_form.written, "longest_name": LONGEST_NAME}  # for rules.html


def routes(door: Door) -> list[Route]:
    async def texts(request: Request) -> object:
        if not (rules := door.snapshot.house.rule_sets.get(request.query_params.get("name", ""))):
            raise HTTPException(404, "The box has no such rule set.")
        return rule_form.texts_of(rules)

    async def try_out(request: Request) -> object:
        return read_back(await _draft(request), door.snapshot.house)

    async def save(request: Request) -> object:
        return await door.ask(request, saving(await _draft(request), door.snapshot.house, door.folders))

    async def use(request: Request) -> object:
        return await door.ask(request, UseRules(request.query_params.get("name", "")))

    async def delete(request: Request) -> object:
        return await door.ask(request, deleting(request.query_params.get("name", ""), door.folders))

    return [
        door.route("GET", "rules", texts),
        door.route("POST", "rules/try", try_out),
        door.route("POST", "rules", save),
        door.route("POST", "rules/use", use),
        door.route("DELETE", "rules", delete),
    ]


async def _draft(request: Request) -> Draft:
    return msgspec.json.decode(await request.body(), type=Draft)
