<?xml version="1.0"?>
<PubmedArticleSet>
<PubmedArticle><MedlineCitation><PMID>11</PMID><Article>
<Journal><JournalIssue><PubDate><Year>2025</Year><Month>Oct</Month><Day>26</Day></PubDate></JournalIssue>
<Title>Workshop on Small Things</Title></Journal>
<ArticleTitle>Counting <i>Moths</i> with Décor-Aware Cameras</ArticleTitle>
<Pagination><MedlinePgn>1-12</MedlinePgn></Pagination>
<Abstract><AbstractText>We count moths at 50% of the usual cost, in "porch light" &amp; rain. The counts hold; the cameras don’t.</AbstractText></Abstract>
<AuthorList>
<Author><LastName>Marchetti</LastName><ForeName>Zoé</ForeName></Author>
<Author><LastName>van der Berg</LastName><ForeName>Jürgen</ForeName></Author>
</AuthorList></Article></MedlineCitation>
<PubmedData><ArticleIdList><ArticleId IdType="doi">10.5555/moths.11</ArticleId></ArticleIdList></PubmedData>
</PubmedArticle>
<PubmedArticle><MedlineCitation><PMID>12</PMID><Article>
<Journal><JournalIssue><PubDate><MedlineDate>2024 Nov-Dec</MedlineDate></PubDate></JournalIssue></Journal>
<ArticleTitle>A Sparse Map of Tide Pools: Notes, Limits and Uses</ArticleTitle>
<Abstract><AbstractText Label="AIM">We map pools.</AbstractText><AbstractText Label="RESULTS">They change.</AbstractText></Abstract>
<AuthorList>
<Author><LastName>Noor</LastName><ForeName>Ida</ForeName><AffiliationInfo><Affiliation>Fjord Lab</Affiliation></AffiliationInfo></Author>
<Author><CollectiveName>Pool Study Group</CollectiveName></Author>
</AuthorList></Article></MedlineCitation>
<PubmedData><ReferenceList><Reference><ArticleIdList><ArticleId IdType="doi">10.5555/cited</ArticleId></ArticleIdList></Reference></ReferenceList></PubmedData>
</PubmedArticle>
<PubmedArticle><MedlineCitation><PMID>13</PMID><Article>
<ArticleTitle>Why Lichens Ignore Our Priors</ArticleTitle>
</Article></MedlineCitation></PubmedArticle>
</PubmedArticleSet>
