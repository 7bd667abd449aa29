use crate::{scene, seek, view};
use motefx::{effects::schemas, passes::Passes, scene::compose::compose};
use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
};

thread_local!(static ALLOCATIONS: Cell<u32> = const { Cell::new(0) });

struct Counting;

#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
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
    for schema in schemas() {
        for preset in &schema.presets {
            let (mut scene, mut passes, view) =
                (scene(schema.name, preset.name, &[]), Passes::default(), view(640, 360));
            seek(&mut scene, 1.0, view);
            compose(&scene, &mut passes);
            let before = ALLOCATIONS.get();
            assert!(before > 0);
            for _ in 0..120 {
                scene.advance(1.0 / 60.0, view);
                compose(&scene, &mut passes);
            }
            assert_eq!(ALLOCATIONS.get(), before, "{} {}", schema.name, preset.name);
        }
    }
}
