// Makes sure that every read of the tables is within bounds, and every search of them right.
#pragma once

#include <algorithm>

#include "GasFile.h"

namespace GameData::gas {

/// Looks at the bits, which no compiler setting can assume away.
inline bool IsFinite(double x) {
    std::uint64_t bits;
    std::memcpy(&bits, &x, sizeof bits);
    return (bits >> 52 & 0x7FF) != 0x7FF;
}

template <class T>
int Order(const T& a, const T& b) {
    return a < b ? -1 : b < a ? 1 : 0;
}

inline bool IsBuiltIn(std::string_view name) { return name.substr(0, 4) == "gas."; }

inline Column* FindTable(File& file, std::string_view name) {
    const auto found = std::lower_bound(file.tables.begin(), file.tables.end(), name,
                                        [](const Column& table, std::string_view wanted) { return table.name < wanted; });
    return found != file.tables.end() && found->name == name ? &*found : nullptr;
}

/// Whether ranges, given by their ends, follow each other from 0 to exactly the total.
inline bool Cover(Numbers<std::int32_t> ends, int total) {
    int previous = 0;
    for (int i = 0; i < ends.size; previous = ends[i++]) {
        if (ends[i] < previous) return false;
    }
    return previous == total;
}

inline bool TextsAreSound(const File& file) {
    if (!Cover(file.textEnds, file.texts.size) || !IsUtf8(file.texts)) return false;
    for (int i = 0; i < file.textEnds.size; ++i) {
        if (file.textEnds[i] < file.texts.size && (file.texts[file.textEnds[i]] & 0xC0) == 0x80) return false;
    }
    return true;
}

/// Whether a column can be a key: it has one simple value in every row.
inline bool IsPlain(const Column& c) { return (c.type < ColumnType::Record || c.type == ColumnType::DateTime) && !c.list && c.nulls.size == 0; }

/// How many values and fields a column should have, or -1 if it lacks the fields that its type needs.
inline int UsedParts(const Column& c) {
    const std::vector<Column>& f = c.fields;
    const int fields = static_cast<int>(f.size());
    switch (c.type) {
    case ColumnType::Int: case ColumnType::DateTime: case ColumnType::Flags: return c.ints.size;
    case ColumnType::Float: return c.floats.size;
    case ColumnType::Bool: case ColumnType::Text: case ColumnType::Date: case ColumnType::Enum: case ColumnType::Ref: return c.codes.size;
    case ColumnType::Record: return fields > 0 ? fields : c.codes.size;
    case ColumnType::Nested: return c.list && fields == 1 && f[0].list && !f[0].optional ? 1 : -1;
    case ColumnType::Map: return c.list && fields == 2 && IsPlain(f[0]) && !f[0].optional && !f[1].optional ? 2 : -1;
    case ColumnType::Union: return !c.list && f.size() == c.words.size() ? fields + c.codes.size : -1;
    case ColumnType::None: break;
    }
    return -1;
}

/// Whether a column has only the vectors that its type uses.
inline bool HasShape(const Column& c) {
    return UsedParts(c) == c.ints.size + c.floats.size + c.codes.size + static_cast<int>(c.fields.size()) &&
           (c.list ? Cover(c.ends, c.elements) : c.ends.size == 0);
}

inline bool NumbersSuitWords(const Column& c) {
    const bool isFlags = c.type == ColumnType::Flags;
    if (c.numbers.size == 0 && !isFlags) return true;
    if (c.numbers.size != static_cast<int>(c.words.size()) || (!isFlags && c.type != ColumnType::Enum)) return false;
    for (int i = 0; i < c.numbers.size; ++i) {
        if (isFlags ? c.numbers[i] < 0 : c.numbers[i] < INT32_MIN || c.numbers[i] > INT32_MAX) return false;
    }
    return true;
}

inline bool IntsAreInRange(const Column& c) {
    constexpr std::int64_t firstSecond = -62135596800, lastSecond = 253402300799;  // of the years 1 to 9999
    std::int64_t declared = 0;
    for (int i = 0; i < c.numbers.size; ++i) declared |= c.numbers[i];
    for (int i = 0; i < c.ints.size && c.type != ColumnType::Int; ++i) {
        if (c.type == ColumnType::Flags ? (c.ints[i] & ~declared) != 0 : c.ints[i] < firstSecond || c.ints[i] > lastSecond) return false;
    }
    return true;
}

/// A column that is not optional is null only where the record around it is.
inline bool NullsAreAllowed(const Column& c, const Column& record) {
    for (int i = 0; i < c.nulls.size && !c.optional; ++i) {
        if (record.list || i >= record.nulls.size || (c.nulls[i] & ~record.nulls[i]) != 0) return false;
    }
    return true;
}

inline bool IsInRange(File& file, Column& c) {
    for (int i = 0; i < c.floats.size; ++i) {
        if (!IsFinite(c.floats[i])) return false;
    }
    int limit = 2;
    if (c.type == ColumnType::Date) return true;
    if (c.type == ColumnType::Text) limit = file.textEnds.size;
    if (c.type == ColumnType::Record) limit = 1;
    if (c.type == ColumnType::Enum || c.type == ColumnType::Union) limit = static_cast<int>(c.words.size());
    if (c.type == ColumnType::Ref) {
        c.target = FindTable(file, c.to);
        if (c.target == nullptr) return false;
        limit = c.target->elements;
    }
    for (int i = 0; i < c.codes.size; ++i) {
        if ((c.codes[i] < 0 || c.codes[i] >= limit) && c.HasElement(i)) return false;
    }
    return true;
}

inline int CompareRows(const Column& c, int a, int b) {
    if (c.type == ColumnType::Int || c.type == ColumnType::DateTime) return Order(c.ints[a], c.ints[b]);
    if (c.type == ColumnType::Float) return Order(c.floats[a], c.floats[b]);
    if (c.type != ColumnType::Text && c.type != ColumnType::Enum) return Order(c.codes[a], c.codes[b]);
    return c.file->Text(c.TextNumber(a)).compare(c.file->Text(c.TextNumber(b)));
}

inline bool KeysRise(const Column& map) {
    const Column& keys = map.fields[0];
    for (int row = 0; row < map.Size(); ++row) {
        for (int i = map.Start(row) + 1; i < map.ends[row]; ++i) {
            const int order = keys.type == ColumnType::Enum ? Order(keys.Number(keys.codes[i - 1]), keys.Number(keys.codes[i])) : CompareRows(keys, i - 1, i);
            if (order >= 0) return false;
        }
    }
    return true;
}

/// Finds each element's row in the column of its case, which must have exactly those rows.
inline bool IndexCases(Column& c) {
    std::vector<int> counts(c.fields.size());
    for (int i = 0; i < c.elements; ++i) {
        const int code = c.codes[i];
        if (code < -1 || code >= static_cast<int>(counts.size())) return false;
        c.caseRows.push_back(code < 0 ? 0 : counts[static_cast<std::size_t>(code)]++);
    }
    for (std::size_t i = 0; i < counts.size(); ++i) {
        const Column& own = c.fields[i];
        if (own.type != ColumnType::Record || own.list || own.optional || own.nulls.size > 0) return false;
        if (own.name != c.words[i] || own.elements != counts[i]) return false;
    }
    return true;
}

inline bool FieldsAreSound(File& file, Column& record) {
    std::vector<std::string_view> names;
    for (Column& c : record.fields) {
        if (!HasShape(c) || !NumbersSuitWords(c) || !NullsAreAllowed(c, record)) return false;
        if (record.type != ColumnType::Union && c.Size() != record.elements) return false;
        if (!IntsAreInRange(c) || !IsInRange(file, c) || !FieldsAreSound(file, c)) return false;
        if ((c.type == ColumnType::Union && !IndexCases(c)) || (c.type == ColumnType::Map && !KeysRise(c))) return false;
        names.push_back(c.name);
    }
    std::sort(names.begin(), names.end());
    return std::adjacent_find(names.begin(), names.end()) == names.end();
}

/// Whether the rows rise strictly by a key of plain values that does not lead back to itself.
inline bool KeyIsSound(const Column& table) {
    constexpr int maxLinks = 100;
    for (int part = 0; part < table.key.size; ++part) {
        const Column* c = &table.KeyColumn(part);
        if (!IsPlain(*c)) return false;
        for (int links = 0; c->type == ColumnType::Ref; ++links) {
            c = c->Keys();
            if (c == nullptr || links > maxLinks) return false;
        }
    }
    for (int row = 1; row < table.elements && table.key.size > 0; ++row) {
        int order = 0;
        for (int part = 0; part < table.key.size && order == 0; ++part) order = CompareRows(table.KeyColumn(part), row - 1, row);
        if (order >= 0) return false;
    }
    return true;
}

/// Checks the tables, and gives each reference its target.
inline Error CheckTables(File& file) {
    if (!TextsAreSound(file)) return Damaged("its texts do not fit together");
    const Column* previous = nullptr;
    for (const Column& table : file.tables) {
        if (previous != nullptr && previous->name >= table.name) return Damaged("its tables are out of order");
        const int columns = static_cast<int>(table.fields.size());
        for (int part = 0; part < table.key.size; ++part) {
            if (table.key[part] < 0 || table.key[part] >= columns || part >= columns) {
                return Damaged("the key of " + std::string(table.name) + " is a column that it does not have");
            }
        }
        previous = &table;
    }
    for (Column& table : file.tables) {
        if (!FieldsAreSound(file, table)) return Damaged(std::string(table.name) + " does not have the values that it should");
    }
    for (const Column& table : file.tables) {
        if (!KeyIsSound(table)) return Damaged("the key of " + std::string(table.name) + " is out of order");
    }
    return {};
}

}  // namespace GameData::gas
