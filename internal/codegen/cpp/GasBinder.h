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

    struct Word {
        Text name;
        std::int64_t constant;
    };
    using Words = std::initializer_list<Word>;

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
        if (!error_ && table->elements != 1) Mismatch(std::string(name) + " is not one row");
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

    /// Binds a column that has fields: a record, a list of lists or a map.
    void Record(Text name, Text signature, Bind bind) {
        Column* c = Field(name, signature);
        // A record that contains itself ends with a level that has no values, and no fields.
        if (c != nullptr && !(c->hasTypeName && c->fields.empty() && !HasValues(*c))) All(*c, Path(name), bind);
    }

    /// Gives each of the bundle's words its constant. A new word keeps its own number, unless that means another word in the code.
    Column* Enum(Text name, Text signature, Words words) {
        Column* c = Field(name, signature);
        if (c == nullptr) return nullptr;
        const auto isTaken = [&](std::int64_t n) { return IndexOf(words, 0, [&](const Word& word) { return word.constant == n; }) >= 0; };
        bool anyNew = false;
        for (int i = 0; i < static_cast<int>(c->words.size()); ++i) {
            const Word* known = FindWord(words, *c, i);
            std::int64_t constant = known != nullptr ? known->constant : c->Number(i);
            for (std::int64_t spare = std::int64_t{INT32_MIN} + i; known == nullptr && isTaken(constant); ++spare) constant = spare;
            c->constants.push_back(static_cast<int>(constant));
            c->rows[c->constants.back()] = i;
            anyNew |= known == nullptr;
        }
        // The runtime acts on the words of a built-in table, so it must know them all.
        for (int i = 0; anyNew && IsBuiltIn(path_) && i < c->codes.size && !error_; ++i) {
            if (!c->HasElement(i) || FindWord(words, *c, c->codes[i]) != nullptr) continue;
            error_ = {Refusal::Newer, "the bundle was made by a newer gasctl: " + Path(name) + " has the new word \"" +
                                          std::string(file_.Text(c->TextNumber(i))) + "\""};
        }
        return c;
    }

    void Flags(Text name, Text signature, Words words) {
        Column* c = Field(name, signature);
        if (c == nullptr) return;
        std::int64_t unknown = -1, mask = 0;
        for (const Word& word : words) mask |= word.constant;
        for (int i = 0; i < c->numbers.size; ++i) {
            const Word* known = FindWord(words, *c, i);
            if (known == nullptr || c->numbers[i] == 0) continue;
            c->knownFlags.emplace_back(c->numbers[i], known->constant);
            unknown &= ~c->numbers[i];
        }
        c->keptBits = unknown & ~mask;
        c->movedBits = unknown & mask;
    }

    /// Binds the column that says which case each element is, and the cases that the bundle still has.
    void Union(Text name, Text signature, Words words, std::initializer_list<Bind> cases) {
        Column* c = Enum(name, signature, words);
        if (c == nullptr) return;
        for (const Bind bind : cases) {
            const auto word = c->rows.find(static_cast<int>(c->bound.size()));
            Column* own = word == c->rows.end() ? nullptr : &c->fields[static_cast<std::size_t>(word->second)];
            c->bound.push_back(own);
            if (own != nullptr) All(*own, Path(own->name), bind);
        }
    }

    /// Gives each attribute or tag its constant, which is a hash of its name.
    void Constants(std::string_view name, Names names) {
        if (error_) return;
        Column& table = *FindTable(file_, name);
        const auto nameOf = [&](int row) { return Element<std::string_view>(table.KeyColumn(0), row); };
        for (int row = 0; row < table.elements; ++row) {
            const std::string_view asset = nameOf(row);
            const auto hash = static_cast<int>(Checksum(reinterpret_cast<const unsigned char*>(asset.data()), asset.size()) >> 33);
            table.constants.push_back(hash == 0 ? 1 : hash);
            const int first = table.rows.emplace(table.constants.back(), row).first->second;
            if (first != row) return Mismatch(std::string(nameOf(first)) + " and " + std::string(asset) + " have the same number in " + std::string(name));
        }
        for (const std::string_view asset : names) {
            if (Search(&table).By(asset).Index() < 0) return Mismatch(std::string(name) + " no longer has " + std::string(asset));
        }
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
    static const Word* FindWord(Words words, const Column& c, int word) {
        const auto i = static_cast<std::size_t>(word);
        const int found = IndexOf(words, i, [&](const Word& known) { return known.name == c.words[i]; });
        return found < 0 ? nullptr : words.begin() + found;
    }

    static bool HasValues(const Column& c) {
        for (int i = 0; i < c.elements; ++i) {
            if (c.HasElement(i)) return true;
        }
        return false;
    }

    // The index of what passes the test, or -1. It looks first where the generated code has it.
    template <class Things, class Test>
    static int IndexOf(const Things& things, std::size_t expected, Test test) {
        if (expected < things.size() && test(std::data(things)[expected])) return static_cast<int>(expected);
        const auto found = std::find_if(things.begin(), things.end(), test);
        return found == things.end() ? -1 : static_cast<int>(found - things.begin());
    }

    static std::string Signature(const Column& c) {
        static constexpr const char* types[] = {"", "int", "float", "bool", "text", "date", "enum", "ref ", "record",
                                                "", "datetime", "flags", "lists", "entries", "union"};
        return std::string(c.optional ? "optional " : "").append(c.list ? "list of " : "")
            .append(types[static_cast<int>(c.type)]).append(c.type == ColumnType::Ref ? c.to : "");
    }

    void All(Column& record, const std::string& path, Bind bind) {
        Binder inner(file_, error_);
        inner.record_ = &record;
        inner.path_ = path;
        bind(inner);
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
