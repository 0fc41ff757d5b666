"""The battlefield as it is painted on screen, as SVG in inches. The plain map, for print, is `render.battle_map`."""
