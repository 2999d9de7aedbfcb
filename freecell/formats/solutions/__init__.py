"""Reading the moves of a solution, in any form, and replaying them in each dialect."""
