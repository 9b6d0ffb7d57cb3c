"""What holds in every game, however unruly the table, under shipped and house rules."""

from pathlib import Path
from random import Random

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import actions
from rules.ending import finishes
from rules.events import Awarded, Event, Settled, after
from rules.game import new_game
from rules.history import History
from rules.record import replace
from rules.referee import judge
from rules.refusals import Refusal
from rules.ruleset import Finish, RuleSet
from rules.scoresheet import column, result
from rules.scoring import legal_holds
from rules.transcript import replay_text, write_transcript
from tests.rules.houses import house_sets, shipped_sets
from tests.rules.scripts import NAMES

LONGEST_GAME = 400


def throw(count, random):
    return tuple(random.choices(range(1, 7), k=count))


def sensible(game, random):
    """What a player might do next. The referee must allow it, or the game could be stuck."""
    if game.owing:
        return random.choice([actions.TakeHit, actions.PassHit])(random.choice(game.owing))
    if game.turn.throw:
        return actions.Hold(random.choice(legal_holds(game.turn.throw, game.rules)[:2]).dice)
    if random.random() < 0.7 and not isinstance(judge(game, actions.Bank()), Refusal):
        return actions.Bank()
    faces = throw(game.dice_left, random)
    if random.random() < 0.6:
        return actions.Roll(faces)
    holds = legal_holds(faces, game.rules)  # real dice, of which only the held ones are entered
    return actions.Hold(random.choice(holds).dice) if holds else actions.Zonk()


def unruly(game, random):
    """Anything at all, legal or not."""
    one, other = random.choices(range(len(game.players) + 1), k=2)
    return random.choice(
        [
            actions.Roll(throw(random.randint(1, 6), random)),
            actions.Amend(throw(game.dice_left, random)),
            actions.Hold(throw(random.randint(1, 3), random)),
            actions.Hold((1,)),
            actions.Together(random.randint(1, 3)),
            actions.Together(game.turn.unseen),
            actions.Bank(),
            actions.Zonk(),
            actions.CallFoul(one, random.choice([*(foul.name for foul in game.rules.fouls), "sulking"])),
            actions.TakeHit(one),
            actions.Join(f"Late #{len(game.players)}"),
            actions.Follow(one, other),
            actions.SitOut(one),
            actions.Rejoin(one),
            actions.Correct(one, game.rules.ending.target * random.randint(0, 11) // 10),
        ]
    )


@st.composite
def histories(draw):
    rules, random = draw(shipped_sets | house_sets()), Random(draw(st.integers()))
    disorder = draw(st.sampled_from([0.3, 0.7, 0.05]))
    history = History((new_game(rules, NAMES[: draw(st.integers(2, 6))], draw(st.sampled_from([None, 1]))),))
    for _ in range(LONGEST_GAME):
        game = history.game
        if game.over and not game.owing:
            break
        if history.steps and random.random() < 0.03:
            history = history.undone()
            continue
        choose = unruly if random.random() < disorder else sensible
        ruling = judge(game, action := choose(game, random))
        if isinstance(ruling, Refusal):
            assert choose is unruly, f"{action} was refused: {ruling}"
        else:
            history = history.then([action], ruling)
    return history


def check_the_table(game):
    assert sorted(game.order) == list(range(len(game.players)))
    assert game.over or not (game.player.sitting_out or game.player.forfeits)
    assert 1 <= game.dice_left <= game.rules.dice
    assert game.turn.in_limbo == (len(game.turn.held) == game.rules.dice)
    assert not game.turn.throw or legal_holds(game.turn.throw, game.rules)
    assert game.finisher is None or finishes(game.players[game.finisher].total, game.rules.ending)
    for player in game.players:
        assert 0 <= player.owed <= player.hits
        assert bool(player.owed) == bool(player.owed_for)
        assert not (player.sitting_out and player.owed)
        assert 0 <= player.zonks < game.rules.hits.zonks.every


def check_the_column(game, number, events):
    player, total, penalised = game.players[number], 0, False
    for line in player.lines:
        if isinstance(line.result, int):
            assert line.result >= max(
                1, game.rules.banking.minimum, 0 if total or penalised else game.rules.banking.opening
            )
            total += line.result
        total = line.total if line.result is None else total - line.penalty
        penalised |= bool(line.penalty)
        assert line.total == total
    assert player.total == total
    awarded = sum(event.count for event in events if isinstance(event, Awarded) and event.player == number)
    settled = sum(isinstance(event, Settled) and event.player == number for event in events)
    assert (player.hits, player.owed) == (awarded, awarded - settled)
    stars = [cell.partition("*") for cell in column(player) if "*" in cell]
    assert awarded == sum(int(rest) if rest.isdigit() else 1 + len(rest) for _, _, rest in stars)
    assert game.rules.hits.enabled or not awarded


def events_of(history):
    return [event for step in history.steps for event in step.events]


@settings(max_examples=40)
@given(histories())
def test_the_table_and_the_scoresheet_always_add_up(history):
    for game in history.games:
        check_the_table(game)
    game = history.game
    for number in game.order:
        check_the_column(game, number, events_of(history))
    assert not game.rounds or max(len(player.turns) for player in game.players) <= game.round <= game.rounds
    if game.over and not game.won_at_once:
        best = game.players[game.winner].total
        assert game.round == game.rounds or finishes(best, game.rules.ending)
        assert game.rules.ending.finish is Finish.EXACT or best == max(
            player.total for player in game.players
        )


@settings(max_examples=15)
@given(histories())
def test_stored_events_alone_rebuild_the_game_with_no_rules(history):
    stored = msgspec.json.decode(msgspec.json.encode(events_of(history)), type=list[Event])
    ruleless = replace(history.games[0], rules=RuleSet("none"))
    assert replace(after(ruleless, stored), rules=history.game.rules) == history.game


@settings(max_examples=25)
@given(histories())
def test_an_export_replays_to_the_same_game_under_the_same_rules(history):
    replayed = replay_text(write_transcript(history), Path("export.zonk"))
    assert result(replayed.game) == result(history.game)
    assert replayed == replace(history, undos=0)
