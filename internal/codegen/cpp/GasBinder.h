// Finds in a bundle the columns that the generated code reads, and refuses it if they differ.
#pragma once

#include <initializer_list>

#include "GasRows.h"

namespace GameData::gas {

/// Binds tables, or the fields of one record. It keeps the first error.
class Binder {
public:
    using Bind = void (*)(Binder&);
    // The generated code passes plain pointers, which cost a compiler far less than views do.
    using Text = const char*;
    using Names = std::initializer_list<Text>;

    Binder(File& file, Error& error) : file_(file), error_(error) {}

    /// Refuses another group's bundle, whose columns may match though its rows are not for this program.
    void Group(std::string_view name) {
        if (file_.group == name) return;
        Mismatch("it is for the group \"" + std::string(file_.group) + "\", and the code for \"" + std::string(name) + "\"");
    }

    const Column* Table(Text name, Text key, Bind bind) {
        static const Column absent;
        Column* table = FindTable(file_, name);
        if (table == nullptr) {
            Mismatch("it has no table " + std::string(name));
            return &absent;
        }
        std::string has;
        for (int part = 0; part < table->key.size; ++part) has.append(part > 0 ? ", " : "").append(table->KeyColumn(part).name);
        if (has != key) Mismatch("the key of " + std::string(name) + " is (" + has + "), not (" + std::string(key) + ")");
        All(*table, std::string(name), bind);
        return table;
    }

    const Column* OneRow(Text name, Bind bind) {
        const Column* table = Table(name, "", bind);
        if (!error_ && table->elements != 1) error_ = Damaged(std::string(name) + " is not one row");
        return table;
    }

    Column* Field(Text name, Text signature) {
        const int index = IndexOf(record_->fields, record_->bound.size(), [&](const Column& c) { return c.name == name; });
        if (index < 0) {
            Mismatch("it has no column " + Path(name));
            return nullptr;
        }
        Column& c = record_->fields[static_cast<std::size_t>(index)];
        if (Signature(c) != signature) {
            Mismatch(Path(name) + " is \"" + Signature(c) + "\", not \"" + std::string(signature) + "\"");
            return nullptr;
        }
        record_->bound.push_back(&c);
        return &c;
    }

    void Record(Text name, Text signature, Bind bind) {
        if (Column* c = Field(name, signature)) All(*c, Path(name), bind);
    }

    void Enum(Text name, Text signature, Names words) {
        Column* c = Field(name, signature);
        if (c == nullptr) return;
        c->rows.assign(words.size(), -1);
        for (const std::string_view word : c->words) {
            const int constant = IndexOf(words, c->constants.size(), [&](std::string_view known) { return known == word; });
            if (constant >= 0) c->rows[static_cast<std::size_t>(constant)] = static_cast<int>(c->constants.size());
            c->constants.push_back(constant);
        }
        for (int i = 0; i < c->codes.size && !error_; ++i) {
            if (!c->HasElement(i) || Element<Constant>(*c, i) != Constant::Unknown) continue;
            const std::string what = Path(name) + " has the new word \"" + std::string(file_.Text(c->TextNumber(i))) + "\"";
            if (IsBuiltIn(path_)) error_ = {Refusal::Newer, "the bundle was made by a newer gasctl: " + what};
            else Mismatch(what);
        }
    }

    /// Gives each attribute or tag its constant, and those that are new the numbers after them.
    void Constants(std::string_view name, Names names) {
        if (error_) return;
        Column& table = *FindTable(file_, name);
        table.constants.assign(static_cast<std::size_t>(table.elements), -1);
        const auto number = [&](int row) {
            int& constant = table.constants[static_cast<std::size_t>(row)];
            if (constant >= 0) return;
            constant = static_cast<int>(table.rows.size());
            table.rows.push_back(row);
        };
        for (const std::string_view asset : names) {
            const int row = Search(&table).By(asset).Index();
            if (row < 0) return Mismatch(std::string(name) + " no longer has " + std::string(asset));
            number(row);
        }
        for (int row = 0; row < table.elements; ++row) number(row);
    }

    struct Call {
        Text magnitude, params;
    };

    /// Refuses a magnitude whose params are not those that the code was made for.
    template <class Magnitudes>
    void Params(const Magnitudes& magnitudes, std::initializer_list<Call> calls) {
        if (error_) return;
        for (const Call& call : calls) {
            const auto found = magnitudes.Find(call.magnitude);
            if (!found) continue;
            std::string has;
            for (const std::string_view param : found->Params()) has.append(has.empty() ? "" : ", ").append(param);
            if (has == call.params) continue;
            return Mismatch("the params of " + std::string(call.magnitude) + " are (" + has + "), not (" + std::string(call.params) + ")");
        }
    }

private:
    enum class Constant { Unknown = -1 };

    // The index of what passes the test, or -1. It looks first where the generated code has it.
    template <class Things, class Test>
    static int IndexOf(const Things& things, std::size_t expected, Test test) {
        if (expected < things.size() && test(std::data(things)[expected])) return static_cast<int>(expected);
        const auto found = std::find_if(things.begin(), things.end(), test);
        return found == things.end() ? -1 : static_cast<int>(found - things.begin());
    }

    static std::string Signature(const Column& c) {
        static constexpr const char* types[] = {"", "int", "float", "bool", "text", "date", "enum", "ref ", "record"};
        return std::string(c.optional ? "optional " : "").append(c.list ? "list of " : "")
            .append(types[static_cast<int>(c.type)]).append(c.type == ColumnType::Ref ? c.to : "");
    }

    // A built-in table may have more fields, from a later gasctl.
    void All(Column& record, const std::string& path, Bind bind) {
        Binder inner(file_, error_);
        inner.record_ = &record;
        inner.path_ = path;
        bind(inner);
        if (error_ || record.bound.size() == record.fields.size() || IsBuiltIn(path)) return;
        for (const Column& c : record.fields) {
            if (std::find(record.bound.begin(), record.bound.end(), &c) == record.bound.end()) return Mismatch(inner.Path(c.name) + " is new");
        }
    }

    std::string Path(std::string_view name) const { return path_ + "." + std::string(name); }

    void Mismatch(const std::string& why) {
        if (error_) return;
        error_ = {Refusal::Mismatch, "the bundle does not match the generated code: " + why +
                                         "; both must be made from the same version of the project, and for the same group"};
    }

    File& file_;
    Error& error_;
    Column* record_ = nullptr;
    std::string path_;
};

}  // namespace GameData::gas
