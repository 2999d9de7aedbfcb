"""Does each main job once with the installed package, and prints what every build must print."""

import io

import freecell

for mode in "verdict", "fast":
    batch = freecell.solve_many(range(11_001, 12_001), mode=mode)
    assert batch.unsolvable.tolist() == [11982], batch
for mode in "fast", "short", "par":
    result = freecell.solve(617, mode=mode)
    assert result.board.play(*result.moves).is_won()
    print(mode, *result.moves)
assert freecell.solve(2, mode="shortest").length == 75
assert not freecell.is_solvable(91, rules="seahaven")

certificate = io.BytesIO()
freecell.prove(11982, certificate)
assert freecell.check_proof(io.BytesIO(certificate.getvalue())) == freecell.deal(11982)

print(freecell.deal(10**20 - 1, scheme="pysol").to_text())
print(freecell.grade(617).score, freecell.grade(1, rules="seahaven").score)
