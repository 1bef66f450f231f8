//! Runs bitboard code with the best instructions that the processor has.
//!
//! Only what is inlined into the work gains, so mark its closure and its hot callees `#[inline(always)]`.

/// The forms in which some work is compiled for x86-64. Elsewhere there is only the portable one.
///
/// Each form of the searches adds several seconds to the build, so not every bitboard gets both.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Forms {
    Portable,
    /// For AVX2, BMI and POPCNT.
    Tuned,
    Both,
}

impl Forms {
    /// Whether this processor can run one of these forms.
    #[inline(always)]
    pub fn run_here(self) -> bool {
        #[cfg(target_arch = "x86_64")]
        if self == Self::Tuned {
            return x86::available();
        }
        true
    }
}

/// Names the [`Forms`] in which work on a type is compiled.
pub(crate) trait Compiled {
    const FORMS: Forms;
    /// Whether an operation on it takes so long that a call costs little beside it.
    const IS_BULKY: bool;
}

struct Anywhere;

impl Compiled for Anywhere {
    const FORMS: Forms = Forms::Both;
    const IS_BULKY: bool = false;
}

/// Calls `work` in its tuned form where the processor allows, and in its portable form elsewhere.
#[inline(always)]
pub(crate) fn accelerated<T>(work: impl FnOnce() -> T) -> T {
    accelerated_for::<Anywhere, T>(work)
}

/// [`accelerated`] for work on `B`, whose forms must [run here](Forms::run_here).
#[inline(always)]
pub(crate) fn accelerated_for<B: Compiled, T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if const { !matches!(B::FORMS, Forms::Portable) } {
        if x86::available() {
            // SAFETY: `available` found every feature that `tuned` enables.
            return unsafe { work.tuned() };
        }
        if const { matches!(B::FORMS, Forms::Tuned) } {
            unreachable!("a bitboard is chosen only where it runs");
        }
    }
    work.portable()
}

/// Runs `work`, which is many operations on `B`: in line for a small type, and as a function of its own for a bulky one.
///
/// One such function serves every caller. Inlining them all takes the library twice as long to compile.
#[inline(always)]
pub(crate) fn shared<B: Compiled, T>(work: impl FnOnce() -> T) -> T {
    #[inline(never)]
    fn call<B: Compiled, T>(work: impl FnOnce() -> T) -> T {
        accelerated_for::<B, T>(work)
    }
    if const { B::IS_BULKY } { call::<B, T>(work) } else { work() }
}

/// These are methods, because the compiler then files each with its closure, and so builds them in parallel.
trait Work<T>: FnOnce() -> T + Sized {
    #[inline(never)]
    fn portable(self) -> T {
        self()
    }

    /// # Safety
    ///
    /// The processor must have the features.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    unsafe fn tuned(self) -> T {
        self()
    }
}

impl<T, F: FnOnce() -> T> Work<T> for F {}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::sync::LazyLock;

    #[inline(always)]
    pub fn available() -> bool {
        static FOUND: LazyLock<bool> = LazyLock::new(|| {
            // The variable lets tests and benchmarks compare the two forms.
            std::env::var_os("SOKOMILL_PORTABLE").is_none()
                && is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("lzcnt")
                && is_x86_feature_detected!("popcnt")
        });
        *FOUND
    }
}
