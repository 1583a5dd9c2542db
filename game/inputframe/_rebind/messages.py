"""The sentences that tell the player about the state of a rebind."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from inputframe._bindings.overlaps import BindingOverlap
from inputframe._bindings.rules import BindingChange, RebindError
from inputframe._model.asset import InputBinding
from inputframe._model.controls import InputControl
from inputframe._model.translation import translate
from inputframe._rebind.prompts import get_control_prompt

if TYPE_CHECKING:
    from inputframe._runtime.player_actions import PlayerActions


class RebindMessages:
    """Formats translated messages for a change of `binding`, with the labels of `player`."""

    def __init__(self, player: PlayerActions[Any], binding: InputBinding) -> None:
        self._player = player
        self._binding = binding

    def format_request(self) -> str:
        return translate(
            "Press a control for {action}.", action=self._name_bindings([self._binding])
        )

    def format_conflict(
        self,
        control: InputControl | None,
        conflicts: Sequence[InputBinding],
        overlaps: Sequence[BindingOverlap],
        refusal: RebindError | None,
    ) -> tuple[str, str]:
        """Return a statement of the conflict over `control`, and the effect of an exchange.

        The effect includes `overlaps`, which the exchange would cause, or is its `refusal`.
        """
        action = self._name_bindings(conflicts)
        statement = translate(
            "{control} is already used for {action}.",
            control=self._name_control(control),
            action=action,
        )
        if refusal:
            effect = self.format_refusal(refusal)
        elif self._binding.control is None:
            effect = translate("If you continue, {action} loses it.", action=action)
        else:
            effect = translate(
                "If you exchange them, {action} moves to {control}.",
                action=action,
                control=self._name_control(self._binding.control),
            )
        return statement, " ".join((effect, *self._iterate_overlap_sentences(overlaps)))

    def format_overlaps(self, overlaps: Sequence[BindingOverlap]) -> tuple[str, str]:
        """Return a statement of `overlaps`, and their effect."""
        return (
            " ".join(self._iterate_overlap_sentences(overlaps)),
            translate(
                "One press can then act as {action} and as {other}.",
                action=self._name_bindings(overlap.change.binding for overlap in overlaps),
                other=self._name_bindings(overlap.other for overlap in overlaps),
            ),
        )

    def _iterate_overlap_sentences(self, overlaps: Sequence[BindingOverlap]) -> Iterator[str]:
        for control in dict.fromkeys(overlap.change.new for overlap in overlaps):
            others = (overlap.other for overlap in overlaps if overlap.change.new == control)
            yield translate(
                "{control} is also used for {action}.",
                control=self._name_control(control),
                action=self._name_bindings(others),
            )

    def format_refusal(self, refusal: RebindError) -> str:
        reason = refusal.format_message(self._name_control(refusal.control))
        return translate("{reason}. Nothing changed.", reason=reason[:1].upper() + reason[1:])

    def format_changes(self, changes: Sequence[BindingChange]) -> str:
        sentences = dict.fromkeys(map(self._format_change, changes))
        return " ".join(sentences) or translate("Nothing changed.")

    def _format_change(self, change: BindingChange) -> str:
        action = self._name_bindings([change.binding])
        if change.new is None:
            control = self._name_control(change.old)
            return translate("{action} no longer uses {control}.", action=action, control=control)
        control = self._name_control(change.new)
        if change.old is None:
            return translate("{action} now also uses {control}.", action=action, control=control)
        return translate("{action} is now {control}.", action=action, control=control)

    def _name_control(self, control: InputControl | None) -> str:
        return get_control_prompt(self._player, control).text if control else ""

    def _name_bindings(self, bindings: Iterable[InputBinding]) -> str:
        return ", ".join(dict.fromkeys(map(self._name_binding, bindings)))

    def _name_binding(self, binding: InputBinding) -> str:
        rules = self._player.config.rules
        label = rules.get_row_label(binding)
        if not rules.is_for_other_player(self._binding, binding):
            return label
        for index, player in enumerate(self._player.list_local_players()):
            if player.restricted_scheme in binding.schemes:
                return translate("{action} (player {number})", action=label, number=index + 1)
        return translate("{action} (another player)", action=label)
