// Checks a formula and turns its tree into a list of steps, so that nothing has to recurse.
//
// The nodes are in post-order, so running them in turn on a stack of values works the formula out.
// Where an operation must act between its operands, as `if` does, the operand's step says so.
#pragma once

#include "GasAssets.h"

namespace GameData::gas {

/// What happens after a step, on behalf of its parent.
enum class Then : std::uint8_t { Next, Branch, SkipElse, And, Or, Store, StartSum, AddTerm, LookUp };

struct Step {
    NodeOp op;
    NodeType type;
    NodeSide side;
    Then then;
    int a, b, c, id, parent;
    double number;
    std::string_view path;  // of a look-up, from the row to the value, with a dot between its steps
    const Column* column;   // that the path starts in, unless it is the field of a case
    int keys;               // how many the look-up has: those of the row, and then those of the path
};

struct Program {
    std::vector<Step> steps;
    const Column* ops = nullptr;  // for their words
    int firstNode = 0;
    int locals = 0, depth = 0, variables = 0;
    bool readsSource = false, readsTarget = false;
    bool readsFight = false;  // a position, a count of units or the subject of a trigger
};

/// While a sum runs, the stack holds these.
enum SumState { kFrom, kTo, kCount, kTerm, kTotal, kSumState };

constexpr int kInputCount = 11;

/// The operation charges, which the code of a game in format 1 has no word for.
constexpr NodeOp kChargesOp = static_cast<NodeOp>(static_cast<int>(NodeOp::Log10) + 3);

/// A letter for the result and then for each operand: n a number, b a boolean, t a text, k a chain
/// of keys, * any value, = any value but the same at each =. An operand before ? may be absent.
inline std::string_view SignatureOf(NodeOp op) {
    using O = NodeOp;
    if (op == kChargesOp) return "n";
    if (op > O::Log10) return "nb?";
    switch (op) {
    case O::Number: case O::Variable: case O::Local: case O::Column: return "*";
    case O::Text: return "t";
    case O::Input: case O::Attribute: case O::Base: case O::Level: case O::Xp: case O::Points:
    case O::StackCount: case O::Remaining: case O::Cooldown: return "n";
    case O::Has: case O::Is: return "b";
    case O::Step: return "=*=";
    case O::Lookup: return "=k=?";
    case O::Key: return "**k?";
    case O::If: return "=b==";
    case O::And: case O::Or: return "bbb";
    case O::Not: return "bb";
    case O::Chance: return "bn";
    case O::Equal: case O::NotEqual: return "b==";
    case O::Less: case O::LessEqual: case O::Greater: case O::GreaterEqual: return "bnn";
    case O::Sum: case O::Clamp: case O::Lerp: return "nnnn";
    case O::Roll: case O::Randint: case O::Random: case O::Add: case O::Subtract: case O::Multiply: case O::Divide:
    case O::Pow: case O::Min: case O::Max: case O::Mod: return "nnn";
    case O::Curve: case O::Negate: case O::Abs: case O::Floor: case O::Ceil: case O::Round: case O::Trunc:
    case O::Sqrt: case O::Exp: case O::Ln: case O::Log10: return "nn";
    default: return "*";
    }
}

/// Takes the first step off a path. No path ends with an empty step.
inline std::string_view NextStep(std::string_view& path) {
    const std::string_view step = path.substr(0, path.find('.'));
    path.remove_prefix((std::min)(path.size(), step.size() + 1));
    return step;
}

/// Whether a formula reads a column's elements as this type. A reference is the key that it leads to.
inline bool HasElements(const Column* c, NodeType type) {
    while (c != nullptr && c->type == ColumnType::Ref) c = c->Keys();
    if (c == nullptr) return false;
    if (type == NodeType::Number) return c->type == ColumnType::Int || c->type == ColumnType::Float;
    if (type == NodeType::Text) return c->type == ColumnType::Text || c->type == ColumnType::Enum || c->type == ColumnType::Union;
    return c->type == ColumnType::Bool;
}

inline bool Holds(const Column* c, NodeType type) { return !c->list && HasElements(c, type); }

class Compiler {
public:
    Compiler(const Assets& assets, const std::vector<const Column*>& tables) : assets_(assets), tables_(tables) {}

    /// Returns false unless the formula is a well-typed tree whose ids all lead somewhere.
    bool Compile(FormulaRow formula, Program& into) {
        const List<NodeRow> nodes = formula.Nodes();
        if (nodes.empty() || formula.Locals() < 0 || formula.Locals() > nodes.size()) return false;
        program_ = &into;
        into.ops = RawNode(nodes[0]).Field("op");
        into.firstNode = nodes[0].RowIndex();
        into.locals = static_cast<int>(formula.Locals());
        into.steps.reserve(static_cast<std::size_t>(nodes.size()));
        owners_.assign(static_cast<std::size_t>(into.locals), -1);
        trees_.clear();
        for (const NodeRow node : nodes) {
            if (!Add(node)) return false;
        }
        into.depth = trees_.back().depth;
        return trees_.size() == 1 && into.steps.back().op != NodeOp::Key && LocalsAreInScope();
    }

private:
    // A finished subtree that is waiting for its parent.
    struct Tree {
        int root, depth;
    };

    // Reaches what the typed row does not show.
    struct RawNode : NodeRow {
        explicit RawNode(NodeRow node) : NodeRow(node) {}
        const Column* Field(std::string_view name) const {
            return *std::find_if(record_->bound.begin(), record_->bound.end(), [&](const Column* c) { return c->name == name; });
        }
    };

    Step& At(int index) { return program_->steps[static_cast<std::size_t>(index)]; }

    bool Add(NodeRow node) {
        const int index = static_cast<int>(program_->steps.size());
        for (const std::int64_t operand : {node.A(), node.B(), node.C()}) {
            if (operand < -1 || operand >= index) return false;
        }
        if (node.Id() != static_cast<int>(node.Id())) return false;
        Step step{node.Op(), node.Type(), node.Side(), Then::Next, static_cast<int>(node.A()), static_cast<int>(node.B()),
                  static_cast<int>(node.C()), static_cast<int>(node.Id()), -1, node.Number(), {}, nullptr, 0};
        if (step.op == NodeOp::Text) step.number = RawNode(node).Field("text")->codes[node.RowIndex()];
        if (!IsWellTyped(step) || !Adopt(step, index) || !LeadsSomewhere(step, index, node.Text())) return false;
        program_->readsFight |= (step.op > NodeOp::Log10 && step.op != kChargesOp) || step.side > NodeSide::Item;
        if ((step.op >= NodeOp::Attribute && step.op <= NodeOp::Cooldown && step.op != NodeOp::Is) || step.op == kChargesOp) {
            program_->readsSource |= step.side == NodeSide::Source;
            program_->readsTarget |= step.side == NodeSide::Target;
        }
        program_->steps.push_back(step);
        return true;
    }

    bool IsWellTyped(const Step& step) {
        const std::string_view letters = SignatureOf(step.op);
        std::optional<NodeType> same;
        const auto matches = [&](char letter, NodeType type) {
            if (letter == '=' && !same) same = type;
            return letter == '=' ? *same == type : letter == '*' || letter == 'k' || letter == "nbt"[static_cast<int>(type)];
        };
        std::size_t place = 0;
        for (const int operand : {step.a, step.b, step.c}) {
            const char letter = ++place < letters.size() ? letters[place] : '?';
            if (operand < 0) {
                if (letter != '?' && letters.substr(place + 1) != "?") return false;
            } else if (letter == '?' || !matches(letter, At(operand).type) || (letter == 'k') != (At(operand).op == NodeOp::Key)) {
                return false;
            }
        }
        return matches(letters[0], step.type) && (step.side != NodeSide::Item || step.op == NodeOp::Has);
    }

    // Takes the operands, which must be the last subtrees, and works out how deep the stack gets.
    bool Adopt(const Step& step, int index) {
        const int operands[] = {step.a, step.b, step.c};
        int depth = step.op == NodeOp::Sum ? static_cast<int>(kSumState) : 1;
        for (int place = 2; place >= 0; --place) {
            if (operands[place] < 0) continue;
            if (trees_.empty() || trees_.back().root != operands[place]) return false;
            const bool replaces = ThenOf(step.op, 0) != Then::Next;
            const int below = step.op == NodeOp::Sum && place == 2 ? static_cast<int>(kSumState) : replaces ? 0 : place;
            depth = (std::max)(depth, below + trees_.back().depth);
            trees_.pop_back();
            At(operands[place]).parent = index;
            At(operands[place]).then = ThenOf(step.op, place);
        }
        trees_.push_back({index, depth});
        return true;
    }

    static Then ThenOf(NodeOp parent, int place) {
        switch (parent) {
        case NodeOp::If: return place == 0 ? Then::Branch : place == 1 ? Then::SkipElse : Then::Next;
        case NodeOp::Sum: return place == 1 ? Then::StartSum : place == 2 ? Then::AddTerm : Then::Next;
        case NodeOp::And: return place == 0 ? Then::And : Then::Next;
        case NodeOp::Or: return place == 0 ? Then::Or : Then::Next;
        case NodeOp::Step: return place == 0 ? Then::Store : Then::Next;
        case NodeOp::Lookup: return place == 0 ? Then::LookUp : Then::Next;
        default: return Then::Next;
        }
    }

    bool LeadsSomewhere(Step& step, int index, std::string_view text) {
        const auto within = [&](int count) { return step.id >= 0 && step.id < count; };
        switch (step.op) {
        case NodeOp::Number:
            return step.type == NodeType::Number || (step.type == NodeType::Boolean && (step.number == 0 || step.number == 1));
        case NodeOp::Input: return within(kInputCount);
        case NodeOp::Variable:
            if (!within(0x7FFFFFFF)) return false;
            program_->variables = (std::max)(program_->variables, step.id + 1);
            return true;
        case NodeOp::Column: return false;  // only in a table's checks, which do not ship
        case NodeOp::Local: return within(program_->locals);
        case NodeOp::Step: case NodeOp::Sum:
            return within(program_->locals) && std::exchange(owners_[static_cast<std::size_t>(step.id)], index) < 0;
        case NodeOp::Attribute: case NodeOp::Base: return within(assets_.Attributes.size());
        case NodeOp::Has: case NodeOp::Is: return within(assets_.Tags.size());
        case NodeOp::StackCount: case NodeOp::Remaining: return within(assets_.Effects.size());
        case NodeOp::Cooldown: return within(assets_.Abilities.size());
        case NodeOp::Curve: return within(assets_.Curves.size());
        case NodeOp::Lookup: return within(static_cast<int>(tables_.size())) && CanLookUp(step, text);
        default: return step.op != kChargesOp || within(assets_.Abilities.size());
        }
    }

    bool CanLookUp(Step& step, std::string_view name) {
        const Column& table = *tables_[static_cast<std::size_t>(step.id)];
        int link = step.a;
        for (int part = 0; part < table.key.size; ++part, link = At(link).b) {
            if (link < 0 || !Holds(&table.KeyColumn(part), At(At(link).a).type)) return false;
        }
        step.path = name;
        step.keys = table.key.size;
        const std::string_view first = name.substr(0, name.find('.'));
        for (const Column& c : table.fields) {
            if (c.name == first) step.column = &c;
        }
        if (first == name && step.column != nullptr) return link < 0 && table.key.size > 0 && Holds(step.column, step.type);
        // A longer path is checked as it is followed, because the fields of a union differ from row to row.
        for (std::string_view rest = name; !rest.empty();) {
            if (const std::string_view part = NextStep(rest); part != "[]" && !part.empty()) continue;
            if (link < 0) return false;
            link = At(link).b;
            ++step.keys;
        }
        return link < 0 && (table.key.size == 0) == first.empty() && (first != name || (!table.fields.empty() && table.fields[0].type == ColumnType::Union));
    }

    // Only the body of a step or a sum reads its slot. The body is what lies just before it.
    bool LocalsAreInScope() {
        for (int index = 0; index < static_cast<int>(program_->steps.size()); ++index) {
            if (At(index).op != NodeOp::Local) continue;
            const int place = owners_[static_cast<std::size_t>(At(index).id)];
            if (place < index) return false;
            const Step& owner = At(place);
            if (index <= (owner.op == NodeOp::Sum ? owner.b : owner.a) || At(owner.a).type != At(index).type) return false;
        }
        return true;
    }

    const Assets& assets_;
    const std::vector<const Column*>& tables_;
    Program* program_ = nullptr;
    std::vector<Tree> trees_;
    std::vector<int> owners_;  // of each slot
};

}  // namespace GameData::gas
