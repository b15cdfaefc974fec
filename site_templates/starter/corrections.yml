# Corrections are applied on every build, so they survive any re-import of the listings.
# Name a paper by its id (the end of its address), title or DOI, and a person by their id, name or ORCID.
# `paperportal review` prints lines to paste here. To use an example, remove its "# " and change the values.

# - paper: sparse-nets-for-small-devices
#   title: Sparse Networks for Small Devices
#   award: Best Paper
#   links:
#     code: https://example.org/sparse-nets

# - paper: 10.1000/xyz123
#   status: withdrawn
#   notice: The authors found an error in the proof.

# - paper: A Paper That Was Listed by Mistake
#   hide: true

# - same_papers: [sparse-nets-for-small-devices, small-sparse-nets]
# - different_papers: [{title: Editorial, year: 2025}, {title: Editorial, year: 2026}]

# - person: Ida Noor
#   orcid: 0000-0002-1825-0097
#   homepage: https://example.org/ida

# - person: Former Name
#   name: New Name
#   private: true  # the former name appears nowhere on the site, and its address is removed

# - same_people: [ida-noor, i-noor]
# - different_people: [J. Stone, Jon Stone]

# - author: Wei Li
#   of: sparse-nets-for-small-devices
#   is: someone else  # or the id of the right person

# - institution: UKB
#   name: University of Kestrel Bay

# - same_institutions: [Fjord University, Fjorduniversitetet]
# - different_institutions: [Norland Institute of Technology, NIT]
