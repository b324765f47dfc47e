"""Pure SVG renderers: a view goes in and a drawing comes out. Nothing here is public."""
