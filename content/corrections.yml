# The listings stay as their sources gave them. What is wrong or missing in them is put right here,
# and applied on every build. See docs/corrections.md.

# Pasting the institute's page lost its links, and it has no keywords.
- paper: Merging Fine-Tuned Models without Their Data
  keywords: [model merging, fine-tuning, language models]
  links:
    code: https://example.org/code/merging

# The BibTeX file has no field for awards.
- paper: heavy-tails-in-gradient-noise-where-do-they-come-from
  award: Best Student Paper

# No listing gives an ORCID or a home page.
- person: Ida Noorland
  orcid: 0000-0002-1825-0097  # ORCID's own record for demonstrations
  homepage: https://example.org/people/noorland
