//! Draws SVG figures.
