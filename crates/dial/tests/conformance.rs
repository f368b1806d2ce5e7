//! The suite that every solver must pass.

gridbreak_conformance::suite!(gridbreak_dial::Dial::new(), allocation_free);
