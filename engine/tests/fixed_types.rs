//! A game may build these types field by field, so none of them may ever gain one. Those of the
//! first release are in `first_release`.

use beltwork::Tag;
use beltwork::free::{Handle, Port, Spot};

#[test]
fn the_fixed_types_can_be_built_from_their_fields() {
    let handle = Handle(7);
    assert_eq!(handle.port(2), Port { handle, number: 2 });
    assert_eq!(handle.at(1.5), Spot { handle, distance: 1.5 });
    assert_eq!(Tag::default(), Tag(0));
}
