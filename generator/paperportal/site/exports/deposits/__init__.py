"""What a publisher sends to Crossref and dblp. Nothing here makes a fact up, or uploads one."""
