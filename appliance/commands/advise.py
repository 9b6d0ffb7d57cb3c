"""`zonk advise`: what should I do with this throw?"""

import json
from pathlib import Path

import click

from appliance.commands.options import json_option
from rules.actions import Amend, Roll
from rules.ending import overshoots
from rules.game import Game
from rules.history import History
from rules.notation import write_action
from rules.scoring import spell
from rules.strategy.advice import Play
from rules.strategy.adviser import Adviser
from rules.strategy.wording import in_words, percent
from rules.transcript import replay_file
from rules.userfile import BadFile


@click.command()
@json_option
@click.argument("file", type=click.Path(path_type=Path))
def advise(as_json: bool, file: Path) -> None:
    """Say which play gives the best chance of winning, in a transcript that ends in a roll."""
    history = replay_file(file)
    game = history.game
    if not game.turn.throw:
        raise BadFile(file, f"has no throw to advise on: {_how_it_ends(history)}")
    adviser = Adviser(game.rules)
    best, *others = adviser.advise(game).plays
    chances = adviser.win_chances_with(game, best)
    if as_json:
        rounded = chances and [round(each, 6) for each in chances]
        click.echo(json.dumps({"hold": best.hold, "bank": best.bank, "win_chance": rounded}))
        return
    at_risk = f", with {game.turn.points:,} at risk," if game.turn.points else ""
    click.echo(
        f"{game.player.name} has {game.player.total:,}{at_risk} and has thrown {spell(game.turn.throw)}.\n"
    )
    lines = [
        _explained(play, game)
        + (f" Wins {percent(play.win_chance, 1)}." if chances and not play.wins else "")
        for play in (best, *others[:1])
    ]
    click.echo(f"Best:       {lines[0]}")
    if not best.wins:
        click.echo(f"Next best:  {lines[1] if others else 'The rules allow nothing else.'}")
    if chances is None:
        click.echo(f"\nThe chances of winning cannot be worked out, since {adviser.why_no_chances}.")
        return
    click.echo("\nChances of winning, with the best play:")
    for player, chance in zip(game.players, chances, strict=True):
        click.echo(f"{percent(chance, 1):>8}  {player.name}")


def _explained(play: Play, game: Game) -> str:
    if play.wins:
        return f"{in_words(play, game).capitalize()}."
    if play.bank:
        stakes = f"That makes {game.player.total + play.points:,}"
        if overshoots(game.player.total + play.points, game.rules):
            stakes = "That is too far, and loses the turn"
    else:
        stakes = (
            f"That risks {play.points:,}, with a {percent(play.zonk_chance)} chance of {game.rules.busts(1)}"
        )
    return f"{in_words(play, game).capitalize()}. {stakes}."


def _how_it_ends(history: History) -> str:
    game = history.game
    if game.winner is not None:
        return f"{game.players[game.winner].name} has won"
    example = f"such as 'roll {spell((1, 5, 2, 3, 4, 4)[: game.dice_left])}'"
    if not history.steps:
        return f"nobody has thrown yet. End it with a throw, {example}"
    last = history.steps[-1].actions[-1]
    if isinstance(last, Roll | Amend):
        return f"'{write_action(last)}' is {game.rules.busts(1)}, which leaves nothing to decide"
    return f"it ends in '{write_action(last)}'. End it with a throw, {example}"
