// Times a bundle against its JSON, for bench_test.go.
#include <chrono>
#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>

#include "GameData/Bundle.h"

using namespace GameData;

static std::size_t allocated;
void* operator new(std::size_t size) { return allocated += size, std::malloc(size); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

struct Row {
    std::int64_t id, level, hp, big, link;
    std::string name, text, kind;
    double attack, rate;
    bool flag;
    std::vector<std::int64_t> codes;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Row, id, level, hp, big, link, name, text, kind, attack, rate, flag, codes)

struct Unit : gas::Actor {
    double Value(AttributeId) const override { return 80; }
    int Level() const override { return 1; }
    bool Has(TagId) const override { return false; }
};

// The median of five runs.
template <class Work>
double Milliseconds(Work work) {
    double times[5];
    for (double& time : times) {
        const auto start = std::chrono::steady_clock::now();
        work();
        time = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    }
    std::sort(times, times + 5);
    return times[2];
}

template <class Work>
void Each(const char* name, Work work) {
    constexpr int count = 200000;
    const std::size_t before = allocated;
    const double time = Milliseconds([&] {
        for (int i = 0; i < count; ++i) [[maybe_unused]] const volatile double kept = work(i);
    });
    std::cout << time * 1e6 / count << ' ' << name << "-ns " << allocated - before << ' ' << name << "-bytes\n";
}

static std::string Read(const char* path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

int main(int, char** arguments) {
    const std::string data = Read(arguments[1]), text = Read(arguments[2]);
    allocated = 0;
    const auto bundle = Bundle::Open(data.data(), data.size()).bundle;
    const double memory = 1 + double(allocated) / double(data.size());
    const double open = Milliseconds([&] { Bundle::Open(data.data(), data.size()); });
    const double parse = Milliseconds([&] { nlohmann::json::parse(text).get<std::map<std::string, std::vector<Row>>>(); });
    std::cout << open << " open-ms " << parse << " json-ms " << open / parse << " open/json " << memory << " memory/file\n";

    const Unit unit;
    gas::Inputs in;
    in.source = in.target = &unit;
    in.rank = 2.5;
    Each("key", [&](int i) { return bundle->Tables.Table7.Find(1 + i * 7919LL % 5000)->Attack(); });
    Each("curve", [&](int i) { return bundle->Curves[0].At(i % 50 / 10.0); });
    Each("magnitude", [&](int) { return bundle->Magnitudes[0].Evaluate(in).value; });
}
