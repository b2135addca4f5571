// Works out formulas and magnitudes.
#pragma once

#include "GasGame.h"

GAS_EXACT_BEGIN
namespace GameData::gas {

/// One run of a Program. Its state is on the caller's stack, so an Actor may start another.
class Evaluation {
public:
    static Result Of(const Game& game, FormulaRow formula, const Inputs& in) {
        const Program& program = game.programs_[static_cast<std::size_t>(formula.RowIndex())];
        const auto room = static_cast<std::size_t>(program.locals + program.depth);
        if (room <= kUsualRoom) {
            double usual[kUsualRoom];
            return Evaluation(game, program, in, usual).ResultOf(formula);
        }
        // A thread keeps the room that a larger one needed, and as many as were running at once.
        thread_local std::vector<std::vector<double>> spares;
        if (spares.empty()) spares.emplace_back();
        std::vector<double> large = std::move(spares.back());
        spares.pop_back();
        if (large.size() < room) large.resize(room);
        const Result result = Evaluation(game, program, in, large.data()).ResultOf(formula);
        spares.push_back(std::move(large));
        return result;
    }

private:
    static constexpr int kMaxSumTerms = 1000000, kMaxDice = 10000;
    static constexpr std::size_t kUsualRoom = 256;

    Evaluation(const Game& game, const Program& program, const Inputs& in, double* room)
        : game_(game), program_(program), in_(in), steps_(program.steps.data()), locals_(room), top_(room + program.locals) {}

    Result ResultOf(FormulaRow formula) {
        if (Run(formula)) return Result::Of(top_[-1]);
        failure_.path = formula.Path();
        return failure_;
    }

    bool Run(FormulaRow formula) {
        if (program_.readsFight) return Missing("a whole fight");
        if (program_.readsSource && in_.source == nullptr) return Missing("the source");
        if (program_.readsTarget && in_.target == nullptr) return Missing("the target");
        if (in_.variables.size() < program_.variables) return Missing(game_.VariableName(formula, in_.variables.size()));
        for (const int count = static_cast<int>(program_.steps.size()); next_ < count;) {
            const Step& step = steps_[next_++];
            if (!Execute(step) || (step.then != Then::Next && !Follow(step))) return false;
        }
        return true;
    }

    bool Fail(Problem problem, std::string_view subject, std::string_view reason) {
        failure_.problem = problem;
        failure_.subject = subject;
        failure_.reason = reason;
        return false;
    }

    bool Missing(std::string_view what) { return Fail(Problem::MissingField, what, "is read, and none is given"); }

    bool FailAt(const Step& step, Problem problem, double a, double b, std::string_view reason) {
        failure_.operands = (step.a >= 0) + (step.b >= 0);
        failure_.a = a;
        failure_.b = b;
        const int node = program_.firstNode + static_cast<int>(&step - steps_);
        return Fail(problem, game_.file_.Text(program_.ops->TextNumber(node)), reason);
    }

    // Each operation checks its own result, so that min or a comparison cannot hide a division by zero.
    bool Push(const Step& step, double x, double a = 0, double b = 0) {
        *top_++ = x;
        return IsFinite(x) || FailAt(step, Problem::NotFinite, a, b, "is not a finite number");
    }

    double Pop() { return *--top_; }

    bool Execute(const Step& step) {
        switch (step.op) {
        case NodeOp::Number: case NodeOp::Text: return Push(step, step.number);
        case NodeOp::Variable: return Push(step, in_.variables.begin()[step.id]);
        case NodeOp::Local: return Push(step, locals_[step.id]);
        case NodeOp::Input: return ReadInput(step);
        case NodeOp::Is: return AskTags(step, in_.effectTags, "effectTags");
        case NodeOp::Step: case NodeOp::Lookup: case NodeOp::Key: case NodeOp::If: case NodeOp::And: case NodeOp::Or:
            return true;  // Follow has done their work
        case NodeOp::Sum:
            top_ -= kSumState;
            return Push(step, top_[kTotal], top_[kFrom], top_[kTo]);
        default: break;
        }
        if (step.a < 0) return step.side == NodeSide::Item ? AskTags(step, in_.itemTags, "itemTags") : AskActor(step);
        const double c = step.c >= 0 ? Pop() : 0, b = step.b >= 0 ? Pop() : 0, a = Pop();
        if (step.op >= NodeOp::Chance && step.op <= NodeOp::Random) return Roll(step, a, b);
        return Push(step, Calculate(step, a, b, c), a, b);
    }

    bool ReadInput(const Step& step) {
        static constexpr const char* names[kInputCount] = {
            "rank", "stacks", "time", "amount", "dealt", "absorbed", "overkill", "x", "rate", "item_level", "level"};
        const std::optional<double> values[kInputCount] = {
            in_.rank, in_.stacks, in_.time, in_.amount, in_.dealt, in_.absorbed, in_.overkill, in_.x, in_.rate, in_.itemLevel, in_.level};
        return values[step.id] ? Push(step, *values[step.id]) : Missing(names[step.id]);
    }

    bool AskTags(const Step& step, const std::optional<View<TagId>>& tags, std::string_view member) {
        if (!tags) return Missing(member);
        for (const TagId tag : *tags) {
            if (game_.Tags.Get(tag).Matches(game_.Tags[step.id].Id())) return Push(step, 1);
        }
        return Push(step, 0);
    }

    bool AskActor(const Step& step) {
        static constexpr const char* members[] = {
            "Actor::Value", "Actor::Base", "Actor::Level", "Actor::Xp", "Actor::Points", "Actor::Has", "",
            "Actor::StackCount", "Actor::Remaining", "Actor::Cooldown"};
        const double x = ReadActor(step);
        if (IsFinite(x)) return Push(step, x);
        if (step.op == NodeOp::Attribute) return Fail(Problem::NotFinite, game_.Attributes[step.id].Name(), "is not a finite number");
        const int member = static_cast<int>(step.op) - static_cast<int>(NodeOp::Attribute);
        return Fail(Problem::MissingField, step.op == kChargesOp ? "Actor::Charges" : members[member], "is not overridden, or gives no number");
    }

    double ReadActor(const Step& step) const {
        const Actor& actor = *(step.side == NodeSide::Target ? in_.target : in_.source);
        switch (step.op) {
        case NodeOp::Attribute: return actor.Value(game_.Attributes[step.id].Id());
        case NodeOp::Base: return actor.Base(game_.Attributes[step.id].Id());
        case NodeOp::Level: return actor.Level();
        case NodeOp::Xp: return actor.Xp();
        case NodeOp::Points: return actor.Points();
        case NodeOp::Has: return actor.Has(game_.Tags[step.id].Id());
        case NodeOp::StackCount: return actor.StackCount(step.id);
        case NodeOp::Remaining: return actor.Remaining(step.id);
        default: return step.op == kChargesOp ? actor.Charges(step.id) : actor.Cooldown(step.id);
        }
    }

    bool AreEqual(const Step& step, double a, double b) const {
        return steps_[step.a].type == NodeType::Text ? game_.Text(a) == game_.Text(b) : a == b;
    }

    double Calculate(const Step& step, double a, double b, double c) const {
        switch (step.op) {
        case NodeOp::Curve: return game_.Curves[step.id].At(a);
        case NodeOp::Not: return a == 0;
        case NodeOp::Equal: return AreEqual(step, a, b);
        case NodeOp::NotEqual: return !AreEqual(step, a, b);
        case NodeOp::Less: return a < b;
        case NodeOp::LessEqual: return a <= b;
        case NodeOp::Greater: return a > b;
        case NodeOp::GreaterEqual: return a >= b;
        case NodeOp::Add: return a + b;
        case NodeOp::Subtract: return a - b;
        case NodeOp::Multiply: return Product(a, b);
        case NodeOp::Divide: return a / b;
        case NodeOp::Negate: return WithoutNegativeZero(-a);
        case NodeOp::Pow: return Pow(a, b);
        case NodeOp::Min: return Least(a, b);
        case NodeOp::Max: return Greatest(a, b);
        case NodeOp::Abs: return std::fabs(a);
        case NodeOp::Floor: return Floor(a);
        case NodeOp::Ceil: return Ceil(a);
        case NodeOp::Round: return Round(a);
        case NodeOp::Trunc: return Trunc(a);
        case NodeOp::Clamp: return Least(Greatest(a, b), c);
        case NodeOp::Lerp: return Lerp(a, b, c);
        case NodeOp::Mod: return Mod(a, b);
        case NodeOp::Sqrt: return std::sqrt(a);
        case NodeOp::Exp: return std::exp(a);
        case NodeOp::Ln: return std::log(a);
        case NodeOp::Log10: return Snap(std::log10(a));
        default: return kNotANumber;
        }
    }

    bool Roll(const Step& step, double a, double b) {
        if (in_.roller == nullptr) return Missing("a roller");
        Roller& roller = *in_.roller;
        const auto whole = [](double x) { return static_cast<std::int64_t>(x); };
        const auto noPick = [&] { return FailAt(step, Problem::OutOfRange, a, b, "has no number to pick, or too many"); };
        if (step.op == NodeOp::Chance) return Push(step, a >= 1 || (a > 0 && roller.Chance(a)));
        if (step.op == NodeOp::Random) {
            return b < a || !IsFinite(b - a) ? noPick() : Push(step, a == b ? a : roller.Random(a, b), a, b);
        }
        if (step.op == NodeOp::Randint) {
            const double low = Ceil(a), high = Floor(b);
            if (high < low || low < -kMaxWhole || high > kMaxWhole) return noPick();
            return Push(step, low == high ? low : roller.RandInt(whole(low), whole(high)), a, b);
        }
        const double count = Snap(a), sides = Snap(b);
        if (count > kMaxDice) return FailAt(step, Problem::Limit, a, b, "has more than the limit of 10000 dice");
        if (count < 0 || sides < 1 || !IsWhole(count) || !IsWhole(sides) || Greatest(count, 1) * sides > kMaxWhole) {
            return FailAt(step, Problem::OutOfRange, a, b, "needs a whole number of dice from 0 and a whole number of sides from 1");
        }
        return Push(step, count == 0 || sides == 1 ? count : roller.Dice(whole(count), whole(sides)), a, b);
    }

    bool Follow(const Step& step) {
        const Step& parent = steps_[step.parent];
        switch (step.then) {
        case Then::Branch:
            if (Pop() == 0) next_ = parent.b + 1;
            return true;
        case Then::And: case Then::Or:
            if ((Pop() != 0) != (step.then == Then::Or)) return true;
            *top_++ = step.then == Then::Or;
            break;
        case Then::Store:
            locals_[parent.id] = Pop();
            return true;
        case Then::StartSum: return StartSum(parent);
        case Then::AddTerm: {
            const double term = Pop();
            top_[kTotal - kSumState] += term;
            top_[kTerm - kSumState] += 1;
            return NextTerm(parent);
        }
        case Then::LookUp: return LookUp(parent);
        default: break;
        }
        next_ = step.parent;
        return true;
    }

    bool StartSum(const Step& sum) {
        const double to = Snap(Pop()), from = Snap(Pop()), count = Greatest(Floor(to - from) + 1, 0);
        if (!(count <= kMaxSumTerms - terms_)) {
            return FailAt(sum, Problem::Limit, from, to, "takes this formula past the limit of 1000000 terms");
        }
        terms_ += static_cast<int>(count);
        for (const double state : {from, to, count, 0.0, 0.0}) *top_++ = state;
        return NextTerm(sum);
    }

    bool NextTerm(const Step& sum) {
        const double* state = top_ - kSumState;
        locals_[sum.id] = state[kFrom] + state[kTerm];
        next_ = state[kTerm] < state[kCount] ? sum.b + 1 : sum.c + 1;
        return true;
    }

    bool LookUp(const Step& lookup) {
        const Column* table = game_.ownTables_[static_cast<std::size_t>(lookup.id)];
        Search search(table);
        const double* key = top_ -= lookup.keys;
        int link = lookup.a;
        for (int part = 0; part < table->key.size; ++part, link = steps_[link].b) Narrow(search, link, *key++);
        int row = search.Index();
        if (row < 0) return lookup.b >= 0 || Fail(Problem::UnknownName, table->name, "has no row with this key");
        const Column* c = nullptr;
        bool isWhole = false;  // whether row is one of the column's lists, and not one of its elements
        for (std::string_view rest = lookup.path; !rest.empty();) {
            const std::string_view step = NextStep(rest);
            if (step.empty()) {  // of a single table
                link = steps_[link].b;
                ++key;
                continue;
            }
            if (isWhole != (step == "[]" || step == "len()")) return Unreadable(lookup);
            if (step == "len()") return PushWhole(lookup, NodeType::Number, c->ends[row] - c->Start(row));
            if (step == "number()") return PushNumberOf(lookup, c, row);
            if (step == "[]") {
                const double x = Snap(*key);
                if (c->type == ColumnType::Map) {
                    row = EntryOf(*c, row, link, *key);
                } else if (steps_[steps_[link].a].type != NodeType::Number || x < 1 || x != std::floor(x)) {
                    return Fail(Problem::OutOfRange, table->name, "numbers the entries of a list 1, 2, 3 and so on");
                } else {
                    row = x > c->ends[row] - c->Start(row) ? -1 : c->Start(row) + static_cast<int>(x) - 1;
                }
                link = steps_[link].b;
                ++key;
                isWhole = false;
                if (row >= 0 && c->type != ColumnType::Nested && c->type != ColumnType::Map) continue;
                c = row < 0 ? nullptr : &c->fields.back();
            } else if (c == nullptr) {
                c = lookup.column != nullptr ? lookup.column : FieldOf(*table, row, step);
            } else if (c->type == ColumnType::Record) {
                c = FieldOf(*c, row, step);
            } else {
                return PushFlag(lookup, *c, row, step);
            }
            if (c == nullptr || c->IsNull(row)) return lookup.b >= 0 || Fail(Problem::UnknownName, table->name, "has a blank there");
            isWhole = c->list;
        }
        if (isWhole || !HasElements(c, lookup.type)) return Unreadable(lookup);
        for (; c->type == ColumnType::Ref; c = c->Keys()) row = c->codes[row];
        if (c->type == ColumnType::Int) return PushWhole(lookup, NodeType::Number, c->ints[row]);
        next_ = static_cast<int>(&lookup - steps_);
        return Push(lookup, c->type == ColumnType::Float ? c->floats[row] : c->TextNumber(row));
    }

    std::string_view TableName(const Step& lookup) const { return game_.ownTables_[static_cast<std::size_t>(lookup.id)]->name; }

    bool Unreadable(const Step& lookup) { return Fail(Problem::UnknownName, TableName(lookup), "has nothing there that a formula can read"); }

    Search& Narrow(Search& search, int link, double key) const {
        const NodeType type = steps_[steps_[link].a].type;
        if (type == NodeType::Text) return search.By(game_.Text(key));
        return type == NodeType::Boolean ? search.By(key != 0) : search.By(Snap(key));
    }

    // The entry that a row of a map has under a key, or -1. An enum's words are not in order there.
    int EntryOf(const Column& map, int row, int link, double key) const {
        const Column& keys = map.fields[0];
        if (!HasElements(&keys, steps_[steps_[link].a].type)) return -1;
        Search search(&map, map.Start(row), map.ends[row]);
        if (keys.type != ColumnType::Enum) return Narrow(search, link, key).Index();
        for (int i = map.Start(row); i < map.ends[row]; ++i) {
            if (keys.words[static_cast<std::size_t>(keys.codes[i])] == game_.Text(key)) return i;
        }
        return -1;
    }

    // The field of a record that has a name, or null. If it is a field of the record's case, the row changes.
    static const Column* FieldOf(const Column& record, int& row, std::string_view name) {
        for (const Column& field : record.fields) {
            if (field.name == name) return &field;
        }
        if (record.fields.empty() || record.fields[0].type != ColumnType::Union || record.fields[0].codes[row] < 0) return nullptr;
        const Column& cases = record.fields[0];
        const Column& own = cases.fields[static_cast<std::size_t>(cases.codes[row])];
        row = cases.caseRows[static_cast<std::size_t>(row)];
        return FieldOf(own, row, name);
    }

    bool PushNumberOf(const Step& lookup, const Column* c, int element) {
        for (; c != nullptr && c->type == ColumnType::Ref; c = c->Keys()) element = c->codes[element];
        switch (c == nullptr ? ColumnType::None : c->type) {
        case ColumnType::Enum: return PushWhole(lookup, NodeType::Number, c->Number(c->codes[element]));
        case ColumnType::Date: return PushWhole(lookup, NodeType::Number, c->codes[element]);
        case ColumnType::Flags: case ColumnType::DateTime: return PushWhole(lookup, NodeType::Number, c->ints[element]);
        default: return Unreadable(lookup);
        }
    }

    bool PushFlag(const Step& lookup, const Column& flags, int element, std::string_view name) {
        const auto word = std::find(flags.words.begin(), flags.words.end(), name);
        if (flags.type != ColumnType::Flags || word == flags.words.end()) return Unreadable(lookup);
        const std::int64_t flag = flags.Number(static_cast<int>(word - flags.words.begin()));
        return PushWhole(lookup, NodeType::Boolean, (flags.ints[element] & flag) == flag ? 1 : 0);
    }

    // Ends a look-up with its value.
    bool PushWhole(const Step& lookup, NodeType type, std::int64_t whole) {
        constexpr auto most = static_cast<std::int64_t>(kMaxWhole);
        if (type != lookup.type) return Unreadable(lookup);
        if (whole < -most || whole > most) return Fail(Problem::OutOfRange, TableName(lookup), "has a cell with too many digits to calculate with exactly");
        next_ = static_cast<int>(&lookup - steps_);
        return Push(lookup, static_cast<double>(whole));
    }

    const Game& game_;
    const Program& program_;
    const Inputs& in_;
    const Step* steps_;
    double* locals_;
    double* top_;  // just past the last value on the stack
    int next_ = 0, terms_ = 0;
    Result failure_;
};

inline Result FormulaRow::Evaluate(const Inputs& in) const { return Evaluation::Of(*record_->file->game, *this, in); }

inline Result MagnitudeRow::Evaluate(const Inputs& in) const {
    const auto formula = Formula();
    if (!formula) return {kNotANumber, Problem::MissingField, Name(), Text(), "cannot be worked out alone: it reads a name of the asset that uses it, or a param that is no number"};
    const int given = in.variables.size(), wanted = Params().size();
    if (given < wanted) return {kNotANumber, Problem::MissingField, formula->Path(), Params()[given], "is a parameter, and is not given"};
    if (given > wanted) return {kNotANumber, Problem::OutOfRange, formula->Path(), Name(), "is given more variables than it has params"};
    return formula->Evaluate(in);
}

}  // namespace GameData::gas
GAS_EXACT_END
