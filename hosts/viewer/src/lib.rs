//! A sandbox in which to watch and build Beltwork factories.
