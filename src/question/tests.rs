//! Questions against a plain simulation.
