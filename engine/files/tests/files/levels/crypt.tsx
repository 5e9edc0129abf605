<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="Crypt" tilewidth="16" tileheight="16" tilecount="128" columns="16">
 <image source="../../../../../samples/art/tiles/stone.png" width="256" height="128"/>
 <tile id="63" type="pit"/>
 <tile id="112">
  <animation>
   <frame tileid="112" duration="100"/>
   <frame tileid="113" duration="200"/>
  </animation>
 </tile>
</tileset>
