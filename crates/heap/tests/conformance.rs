//! The suite that every solver must pass.

gridbreak_conformance::suite!(gridbreak_heap::Heap::new(), allocation_free);
