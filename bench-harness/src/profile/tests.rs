use std::ffi::c_int;
use std::hint::black_box;
use std::time::SystemTime;

use pprof::{Frames, Symbol};

use super::{Profile, keep_own_frames};

const SIGPROF: c_int = 27;

// SAFETY: This is the signature of libc's `raise`, which takes any number and touches no memory.
#[expect(unsafe_code)]
unsafe extern "C" {
    safe fn raise(signal: c_int) -> c_int;
}

/// Has pprof take one sample, as its timer would. The sample falls in libc.
#[inline(always)]
fn sample() {
    assert_eq!(raise(SIGPROF), 0);
}

#[inline(always)]
fn light_work() {
    for _ in 0..black_box(100) {
        sample();
    }
}

#[inline(always)]
fn heavy_work() {
    for _ in 0..black_box(300) {
        sample();
    }
}

#[inline(never)]
fn all_work() {
    light_work();
    heavy_work();
}

#[test]
#[cfg_attr(
    any(not(debug_assertions), target_feature = "crt-static"),
    ignore = "needs debug information and a shared unwinder"
)]
fn functions_inlined_into_one_caller_each_get_their_own_samples() {
    // The work raises its own signals, by a call to libc.
    let profile = Profile::sample(1, &["libgcc", "pthread", "vdso"]).unwrap();
    all_work();
    let stacks = profile.report().unwrap().data;

    for (function, expected) in [("::light_work", 100), ("::heavy_work", 300), ("::all_work", 400)]
    {
        let within = stacks.iter().filter(|(it, _)| names(it).any(|it| it.ends_with(function)));
        let samples: isize = within.map(|(_, samples)| samples).sum();
        // The timer still fires once in a second of work, which may add a sample or displace one.
        assert!(samples.abs_diff(expected) <= 10, "{function} has {samples} samples");
    }
}

#[test]
fn library_frames_count_towards_their_caller() {
    let stack =
        shown(&[&["memmove"], &["core::copy", "beltwork::take", "<beltwork::World>::step"]]);
    assert_eq!(stack, ["beltwork::take", "<beltwork::World>::step"]);
}

#[test]
fn recursion_through_a_library_is_one_frame_with_the_innermost_inlined_functions() {
    let stack = shown(&[
        &["beltwork::clamp", "beltwork::split"],
        &["rayon::join"],
        &["beltwork::halve", "beltwork::split"],
        &["std::main"],
    ]);
    assert_eq!(stack, ["beltwork::clamp", "beltwork::split"]);
}

#[test]
fn a_stack_of_library_frames_alone_stays() {
    assert_eq!(shown(&[&["rayon::steal"], &["std::thread"]]), ["rayon::steal", "std::thread"]);
}

/// The names that are left of a stack. Frames, and the functions in each, go innermost first.
fn shown(frames: &[&[&str]]) -> Vec<String> {
    let symbol = |name: &&str| Symbol {
        name: Some(name.as_bytes().to_vec()),
        addr: None,
        lineno: None,
        filename: None,
    };
    let mut stack = Frames {
        frames: frames.iter().map(|names| names.iter().map(symbol).collect()).collect(),
        thread_name: "worker".to_owned(),
        thread_id: 7,
        sample_timestamp: SystemTime::UNIX_EPOCH,
    };
    keep_own_frames(&mut stack);
    names(&stack).collect()
}

fn names(stack: &Frames) -> impl Iterator<Item = String> {
    stack.frames.iter().flatten().map(Symbol::name)
}
