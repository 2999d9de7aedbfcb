"""Certificates: evidence that a position cannot be won, to be checked without the solver."""

from freecell.certificates.proofs import check_proof, prove

__all__ = ["check_proof", "prove"]
