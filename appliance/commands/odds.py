"""`zonk odds`: should I throw again?"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

import click

from appliance.commands.options import data_dir_option, json_option, rules_option, settings_option
from appliance.config.folders import Folders
from rules.ruleset import RuleSet
from rules.strategy.horizon import Unsolvable
from rules.strategy.odds import Odds, solve_odds

QUICK_TOTALS = 5_000


@click.command()
@rules_option
@settings_option
@data_dir_option
@json_option
def odds(rules_name: str | None, settings_file: Path | None, data_dir: Path | None, as_json: bool) -> None:
    """Show the chance of a Zonk, and when to bank."""
    rules = Folders(settings_file, data_dir).rules(rules_name)
    cost = rules.penalty.points
    try:
        solved = solve_odds(rules, _with_progress)
        threatened = solve_odds(rules, _with_progress, cost) if cost and cost != "all" else None
    except Unsolvable as error:
        raise click.ClickException(f"{rules.name} has no odds to give: {error}") from None
    if as_json:
        click.echo(json.dumps(_figures(solved) | ({"penalty": _figures(threatened)} if threatened else {})))
        return
    click.echo(f"Odds for {rules.name}\n")
    _print(solved, rules)
    if threatened:
        click.echo(f"\nWhen the next {rules.bust} would cost the penalty of {cost:,}:\n")
        _print(threatened, rules)
    elif cost:
        click.echo(f"When the next {rules.bust} would wipe your total, count that as at risk too.")
    if (win := rules.ending.instant_win).alike:
        click.echo(f"Holding {win} also wins the game. These figures count only the points.")


def _figures(solved: Odds) -> dict[str, object]:
    return {key: getattr(solved, key) for key in ("zonk_chance", "bank_at", "turn_value")}


def _print(solved: Odds, rules: RuleSet) -> None:
    chance = f"{rules.bust} chance"
    click.echo(f"Dice left  {chance}  Best play")
    for left in range(rules.dice, 0, -1):
        dice = f"{left} (limbo)" if left == rules.dice else str(left)
        click.echo(f"{dice:<9}  {solved.zonk_chance[left]:>{len(chance)}.1%}  {_best_play(solved, left)}")
    click.echo(
        f"\nPlayed that way, a turn is worth {solved.turn_value:,.2f} points on average, once you are in."
    )


def _with_progress(totals: range) -> Iterator[int]:
    label = f"These scores make {len(totals):,} turn totals to work through"
    quick = len(totals) <= QUICK_TOTALS
    with click.progressbar(
        totals, label=label, hidden=quick, width=0, file=sys.stderr, update_min_steps=100
    ) as bar:
        yield from bar


def _best_play(solved: Odds, left: int) -> str:
    if (least := solved.bank_at[left]) is None:
        return "throw"
    bank = f"bank {least:,} or more"
    if left in solved.only_after_limbo:
        return f"throw; after a limbo, {bank}"
    if left in solved.only_before_limbo:
        return f"{bank}; after a limbo, throw"
    return bank
