"""Formulas, as MathML for pages and as plain Unicode for everything else."""
