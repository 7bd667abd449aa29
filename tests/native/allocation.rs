use crate::{every_look, scene, seek, view};
use motefx::{passes::Passes, scene::compose::compose};
use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
};

thread_local! {
    /// All that this thread has asked for, whether or not it has since been freed.
    pub static ALLOCATED_BYTES: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATED_BYTES.set(ALLOCATED_BYTES.get() + layout.size());
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_steady_frame_allocates_nothing() {
    let view = view(640, 360);
    for (effect, preset) in every_look() {
        let mut scene = scene(effect, &preset, &[]);
        let mut passes = Passes::default();
        seek(&mut scene, 1.0, view);
        // Feedback lists other passes while it catches up, and for its first tick.
        while scene.simulate(|_| Ok::<(), ()>(())) != Ok(true) {}
        compose(&scene, &mut passes);
        let before = ALLOCATED_BYTES.get();
        assert!(before > 0);
        for _ in 0..120 {
            scene.finish_tick();
            scene.advance(1.0 / 60.0, view);
            compose(&scene, &mut passes);
        }
        assert_eq!(ALLOCATED_BYTES.get(), before, "{effect} {preset}");
    }
}
