// What the generated rows and tables are made of. All of it reads in place, and allocates nothing.
#pragma once

#include <chrono>
#include <cstdlib>
#include <iterator>
#include <optional>
#include <type_traits>

#include "GasChecks.h"

namespace GameData::gas {

struct Date {
    std::int32_t days;  ///< since 1970-01-01
};

/// What a clock shows, in no time zone, counted as if it were UTC.
using DateTime = std::chrono::time_point<std::chrono::system_clock, std::chrono::seconds>;

class Row;

template <class T>
struct Cell;

inline std::int64_t Flags(const Column& c, int i) {
    const std::int64_t stored = c.ints[i];
    std::int64_t sum = stored & c.keptBits;
    for (const auto& flag : c.knownFlags) {
        if ((stored & flag.first) == flag.first) sum |= flag.second;
    }
    return (stored & c.movedBits) == 0 ? sum : sum | INT64_MIN;
}

/// Reads an element, counted over all the rows of its column.
template <class T>
T Element(const Column& c, int i) {
    if constexpr (std::is_same_v<T, std::int64_t>) return c.ints[i];
    else if constexpr (std::is_same_v<T, double>) return c.floats[i];
    else if constexpr (std::is_same_v<T, bool>) return c.codes[i] != 0;
    else if constexpr (std::is_same_v<T, Date>) return Date{c.codes[i]};
    else if constexpr (std::is_same_v<T, DateTime>) return DateTime(std::chrono::seconds(c.ints[i]));
    else if constexpr (std::is_same_v<T, std::string_view>) return c.file->Text(c.codes[i]);
    else if constexpr (std::is_enum_v<T> && sizeof(T) == sizeof(std::int64_t)) return static_cast<T>(Flags(c, i));
    else if constexpr (std::is_enum_v<T>) return static_cast<T>(c.constants[static_cast<std::size_t>(c.codes[i])]);
    else if constexpr (std::is_base_of_v<Row, T>) return c.type == ColumnType::Ref ? T(c.target, c.codes[i]) : T(&c, i);
    else return Cell<T>::Read(*c.bound[0], i);  // a list or a map, in a list
}

/// The rows of a table, or the elements of a cell.
template <class T>
class List {
public:
    struct Iterator {
        using iterator_category = std::input_iterator_tag;
        using value_type = T;
        using difference_type = int;
        using pointer = void;
        using reference = T;

        const Column* column;
        int index;

        T operator*() const { return Element<T>(*column, index); }
        Iterator& operator++() { return *this = {column, index + 1}; }
        Iterator operator++(int) { return {column, index++}; }
        bool operator==(const Iterator& other) const { return index == other.index; }
        bool operator!=(const Iterator& other) const { return index != other.index; }
    };

    List() = default;
    explicit List(const Column* table) : List(table, 0, table->elements) {}
    List(const Column* column, int start, int stop) : column_(column), start_(start), end_(stop) {}

    int size() const { return end_ - start_; }
    bool empty() const { return end_ == start_; }
    Iterator begin() const { return {column_, start_}; }
    Iterator end() const { return {column_, end_}; }

    /// Ends the program if there is no such element.
    T operator[](int i) const {
        if (i < 0 || i >= size()) std::abort();
        return Element<T>(*column_, start_ + i);
    }

protected:
    const Column* column_ = nullptr;

private:
    int start_ = 0, end_ = 0;
};

template <class T>
struct Cell {
    static T Read(const Column& c, int row) { return Element<T>(c, row); }
};

template <class T>
struct Cell<List<T>> {
    static List<T> Read(const Column& c, int row) { return {&c, c.Start(row), c.ends[row]}; }
};

template <class T>
struct Cell<std::optional<T>> {
    static std::optional<T> Read(const Column& c, int row) {
        if (c.IsNull(row)) return std::nullopt;
        return Cell<T>::Read(c, row);
    }
};

/// A row is as cheap to copy as a pointer, and is good for as long as its bundle is.
class Row {
public:
    Row() = default;
    Row(const Column* record, int index) : record_(record), index_(index) {}

    /// The row's place in its table. It holds for this bundle only.
    int RowIndex() const { return index_; }

    bool operator==(const Row& other) const { return record_ == other.record_ && index_ == other.index_; }
    bool operator!=(const Row& other) const { return !(*this == other); }

protected:
    template <class T>
    T read(std::size_t field) const {
        return Cell<T>::Read(*record_->bound[field], index_);
    }

    /// Reads a union as one of its cases, counted as in the generated code.
    template <class R>
    std::optional<R> readCase(std::size_t field, std::size_t which) const {
        const Column& c = *record_->bound[field];
        if (&c.fields[static_cast<std::size_t>(c.codes[index_])] != c.bound[which]) return std::nullopt;
        return R(c.bound[which], c.caseRows[static_cast<std::size_t>(index_)]);
    }

    const Column* record_ = nullptr;
    int index_ = 0;
};

/// Finds a row of a table, or an entry of a map, by its key: each call of By gives the next part, and narrows the rows.
class Search {
public:
    explicit Search(const Column* table) : table_(table), high_(table->elements) {}
    Search(const Column* map, int start, int stop) : table_(map), low_(start), high_(stop) {}

    template <class Key>
    Search& By(Key key) {
        const Column& c = table_->KeyColumn(part_++);
        const int first = Bound(c, key, 0);
        if (part_ < table_->key.size) high_ = Bound(c, key, 1);
        else high_ = first < high_ && Compare(c, first, key) == 0 ? first + 1 : first;
        low_ = first;
        return *this;
    }

    /// The row, or -1.
    int Index() const { return low_ < high_ ? low_ : -1; }

    template <class R>
    std::optional<R> Found() const {
        if (Index() < 0) return std::nullopt;
        return R(table_, low_);
    }

private:
    // The first row whose order against the key is at least this.
    template <class Key>
    int Bound(const Column& c, Key key, int order) const {
        int low = low_, high = high_;
        while (low < high) {
            const int middle = low + (high - low) / 2;
            if (Compare(c, middle, key) < order) low = middle + 1;
            else high = middle;
        }
        return low;
    }

    template <class Key>
    int Compare(const Column& column, int row, Key key) const {
        if constexpr (std::is_base_of_v<Row, Key>) return Order(column.codes[row], key.RowIndex());
        else {
            const Column* c = &column;
            for (; c->type == ColumnType::Ref; c = c->Keys()) row = c->codes[row];
            return CompareValue(*c, row, key);
        }
    }

    template <class Key>
    int CompareValue(const Column& c, int row, Key key) const {
        if constexpr (std::is_same_v<Key, Date>) return Order(c.codes[row], key.days);
        else if constexpr (std::is_same_v<Key, std::string_view>) return c.file->Text(c.TextNumber(row)).compare(key);
        else if constexpr (std::is_same_v<Key, double>) {
            if (!IsFinite(key)) return 1;
            return Order(c.type == ColumnType::Int ? static_cast<double>(c.ints[row]) : c.floats[row], key);
        } else if constexpr (std::is_enum_v<Key>) {
            // A table's rows are in the order of an enum's words, and a map's entries in that of its numbers.
            const auto word = c.rows.find(static_cast<int>(key));
            if (word == c.rows.end()) return 1;
            if (table_->type == ColumnType::Map) return Order(c.Number(c.codes[row]), c.Number(word->second));
            return CompareValue(c, row, c.words[static_cast<std::size_t>(word->second)]);
        } else return Order(Element<Key>(c, row), key);
    }

    const Column* table_;
    int part_ = 0, low_ = 0, high_;
};

/// The entries of a cell, in the order of their keys.
template <class K, class V>
class Map {
public:
    struct Iterator {
        using iterator_category = std::input_iterator_tag;
        using value_type = std::pair<K, V>;
        using difference_type = int;
        using pointer = void;
        using reference = value_type;

        const Column* column;
        int index;

        value_type operator*() const { return {Cell<K>::Read(*column->bound[0], index), Cell<V>::Read(*column->bound[1], index)}; }
        Iterator& operator++() { return *this = {column, index + 1}; }
        Iterator operator++(int) { return {column, index++}; }
        bool operator==(const Iterator& other) const { return index == other.index; }
        bool operator!=(const Iterator& other) const { return index != other.index; }
    };

    Map() = default;
    Map(const Column* column, int start, int stop) : column_(column), start_(start), end_(stop) {}

    int size() const { return end_ - start_; }
    bool empty() const { return end_ == start_; }
    Iterator begin() const { return {column_, start_}; }
    Iterator end() const { return {column_, end_}; }

    std::optional<V> Find(K key) const {
        const int index = empty() ? -1 : Search(column_, start_, end_).By(key).Index();
        if (index < 0) return std::nullopt;
        return Cell<V>::Read(*column_->bound[1], index);
    }

private:
    const Column* column_ = nullptr;
    int start_ = 0, end_ = 0;
};

template <class K, class V>
struct Cell<Map<K, V>> {
    static Map<K, V> Read(const Column& c, int row) { return {&c, c.Start(row), c.ends[row]}; }
};

}  // namespace GameData::gas
