//! The shapes and colours that Beltwork's viewer and pictures share.
