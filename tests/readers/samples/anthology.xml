<?xml version="1.0" encoding="UTF-8"?>
<collection id="2025.small">
  <volume id="1">
    <meta>
      <booktitle>Workshop on Small Things</booktitle>
      <month>October</month>
      <year>2025</year>
    </meta>
    <frontmatter><url>2025.small-1.0</url></frontmatter>
    <paper id="1">
      <title>Counting <fixed-case>M</fixed-case>oths with Décor-Aware Cameras</title>
      <author><first>Zoé</first><last>Marchetti</last></author>
      <author><first>Jürgen</first><last>van der Berg</last></author>
      <pages>1–12</pages>
      <abstract>We count moths at 50% of the usual cost, in "porch light" &amp; rain. The counts hold; the cameras don’t.</abstract>
      <url>2025.small-1.1</url>
      <doi>10.5555/moths.11</doi>
    </paper>
    <paper id="2">
      <title>A Sparse Map of Tide Pools: Notes, Limits and Uses</title>
      <author><first>Ida</first><last>Noor</last></author>
      <author><first>Ada</first><last>D'Amico</last></author>
      <author><first>Kai</first><last>Zhou</last></author>
      <pages>13–20</pages>
      <abstract>Tide pools change by the hour. We map them from three photographs a day.</abstract>
      <url>2025.small-1.2</url>
      <doi>10.5555/pools.12</doi>
    </paper>
    <paper id="3">
      <title>Why Lichens Ignore Our Priors</title>
      <author><first>Inés</first><last>Peña</last></author>
      <pages>21–29</pages>
      <abstract>Lichens grow slowly. Our priors assume otherwise, and we correct them.</abstract>
      <url>2025.small-1.3</url>
      <doi>10.5555/lichens.13</doi>
    </paper>
  </volume>
</collection>
