//! Arithmetic on probabilities.

pub(super) trait Chance: Copy + Default {
    const NONE: Self;
    const SURE: Self;

    fn times(self, factor: f64) -> Self;
    fn plus(self, other: Self) -> Self;
    /// −log₂ of the chance.
    fn bits(self) -> f64;
}

impl Chance for f64 {
    const NONE: Self = 0.0;
    const SURE: Self = 1.0;

    #[inline(always)]
    fn times(self, factor: f64) -> Self {
        self * factor
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }

    fn bits(self) -> f64 {
        -libm::log2(self)
    }
}

/// A probability that a long level cannot round to 0: `value` times [`TINY`] to the power `scale`.
#[derive(Clone, Copy, Default)]
pub(super) struct Scaled {
    value: f64,
    scale: u32,
}

const TINY: f64 = 1e-100;

impl Chance for Scaled {
    const NONE: Self = Self { value: 0.0, scale: u32::MAX };
    const SURE: Self = Self { value: 1.0, scale: 0 };

    #[inline(always)]
    fn times(self, factor: f64) -> Self {
        match self.value * factor {
            value if value < TINY && value > 0.0 => Self { value: value / TINY, scale: self.scale + 1 },
            value => Self { value, ..self },
        }
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        let (large, small) = if self.scale <= other.scale { (self, other) } else { (other, self) };
        let factor = [1.0, TINY, 0.0][(small.scale - large.scale).min(2) as usize];
        Self { value: large.value + small.value * factor, ..large }
    }

    fn bits(self) -> f64 {
        self.value.bits() + f64::from(self.scale) * TINY.bits()
    }
}
