//! The suite that every solver must pass.

gridbreak_conformance::suite!(gridbreak_deque::Deque::new(), allocation_free);
