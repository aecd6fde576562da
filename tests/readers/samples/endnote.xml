<?xml version="1.0"?>
<xml><records>
<record><titles><title><style>Caf&#233; roasting curves</style></title></titles><dates><year>2021</year></dates>
  <abstract>Roasting changes bean density, and so flavour.</abstract><accession-num>A1</accession-num>
  <keywords><keyword>coffee</keyword><keyword>roast profile</keyword></keywords>
  <electronic-resource-num>10.1000/roast.1</electronic-resource-num></record>
<record><titles><title>Notes on tea</title></titles><dates><year>2019</year></dates><accession-num>A2</accession-num></record>
</records></xml>
