"""Do deals that need more cells take longer to win? Needs the extras arrow and plot.

Stop it and run it again: the study resumes from study.db.
"""

import pyarrow.parquet
from matplotlib.figure import Figure

import freecell

# A few deals take long to decide with one cell. The limit leaves their cells_needed null.
study = freecell.survey(range(1, 501), "study.db", measure=["short", "min_cells"], max_states=10**5)
table = study.to_arrow()
pyarrow.parquet.write_table(table, "study.parquet")

known = table.select(["cells_needed", "length"]).drop_null()
groups = known.group_by("cells_needed").aggregate([("length", "list")]).sort_by("cells_needed")
cells, lengths = groups["cells_needed"].to_pylist(), groups["length_list"].to_pylist()
for count, wins in zip(cells, lengths, strict=True):
    print(f"{count} cells needed: {len(wins):3} deals, won in {sum(wins) / len(wins):.1f} moves")

figure = Figure()
axes = figure.subplots()
axes.boxplot(lengths, positions=cells)
axes.set(xlabel="Fewest cells that win", ylabel="Length of a short win with four cells")
figure.savefig("study.png")
print("Wrote study.parquet and study.png")
