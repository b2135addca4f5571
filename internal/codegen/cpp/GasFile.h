// Finds the tables in the bytes of a bundle, trusting none of its offsets.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "A bundle is read in place, which needs a little-endian processor."
#endif
static_assert(sizeof("火") == 4, "These files are UTF-8. With MSVC, compile with /utf-8.");

namespace GameData::gas {

/// Why a bundle does not open.
enum class Refusal { None, NotBundle, Damaged, Newer, Mismatch };

struct Error {
    Refusal refusal = Refusal::None;
    std::string message;

    explicit operator bool() const { return refusal != Refusal::None; }
};

inline Error Damaged(const std::string& why) { return {Refusal::Damaged, "the bundle is damaged: " + why}; }

template <class T>
T Load(const unsigned char* at) {
    T value;
    std::memcpy(&value, at, sizeof value);
    return value;
}

/// Numbers in the bundle's bytes, which need not be aligned.
template <class T>
struct Numbers {
    const unsigned char* start = nullptr;
    int size = 0;

    T operator[](int i) const { return Load<T>(start + sizeof(T) * static_cast<std::size_t>(i)); }
};

enum class ColumnType : std::uint8_t { None, Int, Float, Bool, Text, Date, Enum, Ref, Record, DateTime = 10, Flags, Nested, Map, Union };

struct File;
class Game;

/// A column as gasb.fbs has it. A table is a column of records, with a key.
struct Column {
    std::string_view name, to;
    ColumnType type = ColumnType::None;
    bool list = false, optional = false, hasTypeName = false;
    std::vector<std::string_view> words;
    std::vector<Column> fields;
    Numbers<std::int64_t> ints, numbers;
    Numbers<double> floats;
    Numbers<std::int32_t> codes, ends, key;
    Numbers<std::uint8_t> nulls;
    int elements = 0;
    int firstWord = 0;  // the number that File::Text knows words[0] by
    const File* file = nullptr;
    const Column* target = nullptr;  // of a reference
    std::vector<int> caseRows;       // of a union: each element's row in the column of its case

    // What binding adds.
    std::vector<const Column*> bound;  // the fields, in the order of the generated code
    std::vector<int> constants;        // for each word of an enum or a union, or each attribute or tag
    std::unordered_map<int, int> rows;  // the reverse of constants

    // Of flags, whose numbers in the bundle may differ from those in the code.
    std::vector<std::pair<std::int64_t, std::int64_t>> knownFlags;  // in the bundle, and in the code
    std::int64_t keptBits = 0;   // of new flags, that the code has no use for
    std::int64_t movedBits = 0;  // of new flags, that mean something else in the code; they become the sign bit

    int Size() const { return list ? ends.size : elements; }
    int Start(int row) const { return row == 0 ? 0 : ends[row - 1]; }
    bool IsNull(int row) const { return row / 8 < nulls.size && (nulls[row / 8] >> (row % 8) & 1) != 0; }
    bool HasElement(int i) const { return list || !IsNull(i); }
    const Column& KeyColumn(int part) const { return fields[static_cast<std::size_t>(key[part])]; }

    /// Of a reference: the one key column of the table that it leads into, or null.
    const Column* Keys() const { return target != nullptr && target->key.size == 1 ? &target->KeyColumn(0) : nullptr; }

    /// The declared number of a word, given by its index.
    std::int64_t Number(int word) const { return numbers.size == 0 ? word : numbers[word]; }

    /// The number of a text or of an enum's word.
    int TextNumber(int i) const { return firstWord + codes[i]; }
};

struct File {
    Numbers<std::uint8_t> texts;
    Numbers<std::int32_t> textEnds;
    std::vector<std::string_view> words;  // of all enums, numbered after the texts
    std::vector<Column> tables;
    std::string_view group;
    const Game* game = nullptr;

    std::string_view Text(int number) const {
        if (number >= textEnds.size) return words[static_cast<std::size_t>(number - textEnds.size)];
        const int start = number == 0 ? 0 : textEnds[number - 1];
        return {reinterpret_cast<const char*>(texts.start) + start, static_cast<std::size_t>(textEnds[number] - start)};
    }
};

/// The xxHash64 of some bytes, with seed 0.
inline std::uint64_t Checksum(const unsigned char* at, std::size_t size) {
    using Word = std::uint64_t;
    constexpr Word p1 = 0x9E3779B185EBCA87, p2 = 0xC2B2AE3D27D4EB4F, p3 = 0x165667B19E3779F9;
    constexpr Word p4 = 0x85EBCA77C2B2AE63, p5 = 0x27D4EB2F165667C5;
    const auto turn = [](Word x, int by) { return x << by | x >> (64 - by); };
    const auto mix = [&](Word lane, Word input) { return turn(lane + input * p2, 31) * p1; };
    const unsigned char* const end = at + size;
    Word hash = p5;
    if (size >= 32) {
        Word a = p1 + p2, b = p2, c = 0, d = 0 - p1;
        for (; end - at >= 32; at += 32) {
            a = mix(a, Load<Word>(at));
            b = mix(b, Load<Word>(at + 8));
            c = mix(c, Load<Word>(at + 16));
            d = mix(d, Load<Word>(at + 24));
        }
        hash = turn(a, 1) + turn(b, 7) + turn(c, 12) + turn(d, 18);
        for (const Word lane : {a, b, c, d}) hash = (hash ^ mix(0, lane)) * p1 + p4;
    }
    hash += size;
    for (; end - at >= 8; at += 8) hash = turn(hash ^ mix(0, Load<Word>(at)), 27) * p1 + p4;
    for (; end - at >= 4; at += 4) hash = turn(hash ^ Load<std::uint32_t>(at) * p1, 23) * p2 + p3;
    for (; at < end; ++at) hash = turn(hash ^ *at * p5, 11) * p1;
    hash = (hash ^ hash >> 33) * p2;
    hash = (hash ^ hash >> 29) * p3;
    return hash ^ hash >> 32;
}

inline bool IsUtf8(Numbers<std::uint8_t> text) {
    for (int i = 0; i < text.size;) {
        const int first = text[i++];
        if (first < 0x80) continue;
        const int more = first >= 0xF0 ? 3 : first >= 0xE0 ? 2 : 1;
        if (first < 0xC2 || first > 0xF4 || text.size - i < more) return false;
        int letter = first & 0x3F >> more;
        for (int k = 0; k < more; ++k, ++i) {
            if ((text[i] & 0xC0) != 0x80) return false;
            letter = letter << 6 | (text[i] & 0x3F);
        }
        const int least = more == 3 ? 0x10000 : more == 2 ? 0x800 : 0x80;
        if (letter < least || letter > 0x10FFFF || (letter >= 0xD800 && letter <= 0xDFFF)) return false;
    }
    return true;
}

/// Reads the FlatBuffer. After the first fault, everything reads as absent.
class FileReader {
public:
    static Error Read(const void* data, std::size_t size, File& into) {
        const auto* bytes = static_cast<const unsigned char*>(data);
        if (bytes == nullptr || size < 8 || std::memcmp(bytes + 4, "GASB", 4) != 0) {
            return {Refusal::NotBundle, "this is not a gasctl bundle"};
        }
        if (size > 0x7FFFFFFF || Checksum(bytes, size - 8) != Load<std::uint64_t>(bytes + size - 8)) {
            return Damaged("it was cut short or changed after it was built");
        }
        return FileReader(bytes, static_cast<Place>(size - 8), into).Root();
    }

private:
    using Place = std::int64_t;
    struct Object {
        Place start, vtable;
        int slots;
    };

    // The fields of gasb.fbs, in its order.
    enum { kVersion, kTexts, kTextEnds, kTables, kGroup };
    enum { kTableName, kTableDescription, kRows, kKey, kColumns, kTableTypeName, kSingle };
    enum { kName, kDescription, kType, kList, kOptional, kWords, kTo, kFields, kInts, kFloats, kCodes, kEnds, kNulls, kTypeName, kNumbers };
    static constexpr std::uint32_t kNewestVersion = 2;
    static constexpr int kMaxDepth = 256;

    FileReader(const unsigned char* data, Place size, File& file) : data_(data), size_(size), budget_(size), file_(file) {}

    Error Root() {
        const Object root = ObjectAt(0);
        const auto version = Scalar<std::uint32_t>(root, kVersion);
        if (version > kNewestVersion) {
            return {Refusal::Newer, "the bundle was made by a newer gasctl: its format is " + std::to_string(version)};
        }
        file_.texts = Vector<std::uint8_t>(Field(root, kTexts));
        file_.textEnds = Vector<std::int32_t>(Field(root, kTextEnds));
        file_.group = String(Field(root, kGroup));
        Each(root, kTables, [&](Place at) { file_.tables.push_back(TableAt(at)); });
        return faulty_ || version == 0 ? Damaged("its parts do not fit together") : Error{};
    }

    Column TableAt(Place at) {
        const Object o = ObjectAt(at);
        Column table;
        table.file = &file_;
        table.type = ColumnType::Record;
        table.name = String(Field(o, kTableName));
        table.key = Vector<std::int32_t>(Field(o, kKey));
        ReadFields(table, o, kColumns, 0);
        faulty_ |= Scalar<std::int32_t>(o, kRows) != table.elements;
        faulty_ |= Scalar<std::uint8_t>(o, kSingle) != 0 && (table.elements != 1 || table.key.size > 0);
        return table;
    }

    void ReadFields(Column& record, const Object& parent, int slot, int depth) {
        faulty_ |= depth > kMaxDepth;
        Each(parent, slot, [&](Place at) { record.fields.push_back(ColumnAt(at, depth)); });
        if (!record.fields.empty() && record.type != ColumnType::Union) record.elements = record.fields[0].Size();
    }

    Column ColumnAt(Place at, int depth) {
        const Object o = ObjectAt(at);
        Column c;
        c.file = &file_;
        c.name = String(Field(o, kName));
        c.to = String(Field(o, kTo));
        c.type = static_cast<ColumnType>(Scalar<std::uint8_t>(o, kType));
        c.list = Scalar<std::uint8_t>(o, kList) != 0;
        c.optional = Scalar<std::uint8_t>(o, kOptional) != 0;
        c.ints = Vector<std::int64_t>(Field(o, kInts));
        c.floats = Vector<double>(Field(o, kFloats));
        c.codes = Vector<std::int32_t>(Field(o, kCodes));
        c.ends = Vector<std::int32_t>(Field(o, kEnds));
        c.nulls = Vector<std::uint8_t>(Field(o, kNulls));
        c.numbers = Vector<std::int64_t>(Field(o, kNumbers));
        c.hasTypeName = !String(Field(o, kTypeName)).empty();
        static constexpr unsigned char firstField[4] = {};
        if (c.type == ColumnType::Map) c.key = {firstField, 1};
        c.elements = c.ints.size + c.floats.size + c.codes.size;
        Each(o, kWords, [&](Place word) { c.words.push_back(String(word)); });
        if (c.type == ColumnType::Enum || c.type == ColumnType::Union) c.firstWord = file_.textEnds.size + static_cast<int>(file_.words.size());
        file_.words.insert(file_.words.end(), c.words.begin(), c.words.end());
        ReadFields(c, o, kFields, depth + 1);
        return c;
    }

    bool Has(Place at, Place length, Place alignment) {
        faulty_ |= at < 0 || length < 0 || at + length > size_ || at % alignment != 0;
        return !faulty_;
    }

    // Nothing in a sound file is pointed to twice, so only one whose offsets overlap runs out.
    void Spend(Place length) { faulty_ |= (budget_ -= length) < 0; }

    template <class T>
    T At(Place at) {
        return Has(at, sizeof(T), sizeof(T)) ? Load<T>(data_ + at) : T{};
    }

    Object ObjectAt(Place at) {
        Spend(4);
        const Place start = at + At<std::uint32_t>(at), vtable = start - At<std::int32_t>(start);
        const int length = At<std::uint16_t>(vtable) - 4;
        return {start, vtable + 4, Has(vtable + 4, length, 2) ? length / 2 : 0};
    }

    // The place of a field, or 0 if it is absent.
    Place Field(const Object& o, int slot) {
        const int offset = slot < o.slots ? At<std::uint16_t>(o.vtable + 2 * slot) : 0;
        return offset == 0 ? 0 : o.start + offset;
    }

    template <class T>
    T Scalar(const Object& o, int slot) {
        const Place at = Field(o, slot);
        return at == 0 ? T{} : At<T>(at);
    }

    template <class T>
    Numbers<T> Vector(Place at) {
        if (at == 0) return {};
        const Place width = sizeof(T), start = at + At<std::uint32_t>(at) + 4, count = At<std::uint32_t>(start - 4);
        Spend(4 + count * width);
        if (count == 0 || !Has(start, count * width, width)) return {};
        return {data_ + start, static_cast<int>(count)};
    }

    std::string_view String(Place at) {
        const auto text = Vector<std::uint8_t>(at);
        faulty_ |= !IsUtf8(text);
        return {reinterpret_cast<const char*>(text.start), static_cast<std::size_t>(text.size)};
    }

    // Calls visit with the place of each offset in a vector of them.
    template <class Visit>
    void Each(const Object& o, int slot, Visit visit) {
        const auto offsets = Vector<std::uint32_t>(Field(o, slot));
        for (int i = 0; i < offsets.size && !faulty_; ++i) visit(offsets.start - data_ + Place{4} * i);
    }

    const unsigned char* data_;
    Place size_, budget_;
    File& file_;
    bool faulty_ = false;
};

}  // namespace GameData::gas
