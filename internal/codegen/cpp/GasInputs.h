// What the game gives to a formula, and what it gets back.
#pragma once

#include <cstdint>
#include <cstdio>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "GasConstants.h"

namespace GameData::gas {

constexpr double kNotANumber = std::numeric_limits<double>::quiet_NaN();

/// One of the game's units. A formula that reads something which is not overridden fails.
class Actor {
public:
    virtual ~Actor() = default;

    virtual double Value(AttributeId attribute) const = 0;
    virtual int Level() const = 0;
    /// Whether it has the tag, or one below it; see TagRow::Matches.
    virtual bool Has(TagId tag) const = 0;

    /// An attribute without its held modifiers.
    virtual double Base(AttributeId) const { return kNotANumber; }
    virtual double Xp() const { return kNotANumber; }
    /// The upgrade points that it has earned.
    virtual double Points() const { return kNotANumber; }
    /// These take the RowIndex of an effect or an ability. Times are in seconds.
    virtual double StackCount(int) const { return kNotANumber; }
    virtual double Remaining(int) const { return kNotANumber; }
    virtual double Cooldown(int) const { return kNotANumber; }
    virtual double Charges(int) const { return kNotANumber; }
};

/// The game's random numbers. It is asked only where there is more than one outcome.
class Roller {
public:
    virtual ~Roller() = default;

    virtual bool Chance(double probability) = 0;
    /// A whole number, both ends included.
    virtual double RandInt(std::int64_t low, std::int64_t high) = 0;
    /// The sum of the dice.
    virtual double Dice(std::int64_t count, std::int64_t sides) = 0;
    virtual double Random(double low, double high) = 0;
};

/// Values that the caller keeps: an array, a vector, or a pointer and a count.
template <class T>
class View {
public:
    View() = default;
    View(const T* start, int count) : start_(start), count_(count) {}
    template <class Container, class = decltype(std::data(std::declval<Container&>()))>
    View(Container& values) : View(std::data(values), static_cast<int>(std::size(values))) {}

    int size() const { return count_; }
    const T* begin() const { return start_; }
    const T* end() const { return start_ + count_; }

private:
    const T* start_ = nullptr;
    int count_ = 0;
};

/// What a formula may read. It needs only those that it does read.
struct Inputs {
    const Actor* source = nullptr;
    const Actor* target = nullptr;
    Roller* roller = nullptr;

    double rank = 1, stacks = 1;
    std::optional<double> time, amount, dealt, absorbed, overkill, x, rate, itemLevel, level;

    /// Exactly a magnitude's params, or the variables of the asset that the formula is part of.
    View<double> variables;
    /// The tags that has(item, ...) and is(...) look at. An empty View is no tags.
    std::optional<View<TagId>> itemTags, effectTags;
};

/// Why there is no value. These are gasctl's codes of the same names.
enum class Problem { None, NotFinite, OutOfRange, Limit, UnknownName, MissingField, Conflict };

/// A number, or the reason why there is none.
struct [[nodiscard]] Result {
    /// A condition is 0 or 1. For a text, see Game::Text.
    double value = kNotANumber;
    Problem problem = Problem::MissingField;
    /// Where the formula is written, such as "effects.Burn.damage".
    std::string_view path = {};

    std::string_view subject = "nothing", reason = "has been worked out";
    int operands = 0;
    double a = 0, b = 0;

    static Result Of(double x) { return {x, Problem::None}; }

    bool Ok() const { return problem == Problem::None; }

    std::string Message() const {
        if (Ok()) return "";
        char numbers[64] = "";
        if (operands == 1) std::snprintf(numbers, sizeof numbers, "(%.15g)", a);
        if (operands >= 2) std::snprintf(numbers, sizeof numbers, "(%.15g, %.15g)", a, b);
        return std::string(path).append(path.empty() ? "" : ": ").append(subject).append(numbers).append(" ").append(reason);
    }
};

struct HeldModifier;

}  // namespace GameData::gas
