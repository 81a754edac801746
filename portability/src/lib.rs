//! Checks that every platform and host comes to the same hashes.
