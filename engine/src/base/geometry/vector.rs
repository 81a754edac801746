//! Arithmetic on points in 3D.
//!
//! It uses only the operations that IEEE 754 defines to the last bit: `+`, `-`, `×`, `÷` and the
//! square root. So the lengths that come of it are the same on every platform.

/// A point or a displacement, in tiles: `x` east, `y` south and `z` up.
pub(crate) type Vector = [f64; 3];

#[inline]
pub(crate) fn add(a: Vector, b: Vector) -> Vector {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
}

#[inline]
pub(crate) fn sub(a: Vector, b: Vector) -> Vector {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

#[inline]
pub(crate) fn scale(a: Vector, factor: f64) -> Vector {
    [a[0] * factor, a[1] * factor, a[2] * factor]
}

#[inline]
pub(crate) fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[inline]
pub(crate) fn norm(a: Vector) -> f64 {
    dot(a, a).sqrt()
}

/// The point a share of the way from `a` to `b`.
#[inline]
pub(crate) fn lerp(a: Vector, b: Vector, share: f64) -> Vector {
    add(a, scale(sub(b, a), share))
}

/// The same direction with a length of 1, or `None` for the zero vector.
#[inline]
pub(crate) fn unit(a: Vector) -> Option<Vector> {
    let length = norm(a);
    (length > 0.0).then(|| scale(a, 1.0 / length))
}
