//! Tests that draw to an image and check its pixels. They need a graphics driver, but no window.

#[cfg(test)]
mod scene;
#[cfg(test)]
mod tests;

/// The manual's examples.
#[cfg(doctest)]
#[doc = include_str!("../../../../docs/bevy.md")]
struct Manual;
