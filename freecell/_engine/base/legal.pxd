from freecell._engine.base.rules cimport fits, may_fill
from freecell._engine.play.legal cimport (
    MAX_LEGAL, apply_move, card_at, has_place, is_legal, list_legal, most_cards, run_length,
)
