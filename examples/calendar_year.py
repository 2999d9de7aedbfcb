"""A year of daily Seahaven deals that get harder through the week, each with a par."""

import datetime

import freecell

MONDAY = datetime.date(2027, 1, 4)
WEEK = ["calm", "calm", "brisk", "brisk", "brisk", "stormy", "stormy"]

tiers = [
    freecell.Tier("calm", 105, scores=(0, 30)),
    freecell.Tier("brisk", 156, scores=(35, 65)),
    freecell.Tier("stormy", 104, scores=(75, 100)),
]
pack = freecell.generate(tiers=tiers, rules="seahaven", par=True, seed=1)
year = pack.calendar(MONDAY, 365, levels=WEEK)
year.save("year.json", layouts=True, solutions=True)

for deal in year[:7]:
    print(f"{deal.date:%A}: deal {deal.number}, {deal.level}, par {deal.par}")
print(f"Wrote year.json, with {len({deal.number for deal in year})} different deals")
