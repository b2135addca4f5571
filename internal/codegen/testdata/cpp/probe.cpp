// Answers each line of a script with a line; vectors_test.go describes them. games.h has the
// generated code of each game, and probe.inc inside its namespace.
#include <cinttypes>
#include <fstream>
#include <iostream>
#include <map>
#include <memory>
#include <new>
#include <sstream>
#include <vector>

static long allocations;
void* operator new(std::size_t size) { return ++allocations, std::malloc(size); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

using Words = std::vector<std::string>;

static double Number(const std::string& text) { return std::strtod(text.c_str(), nullptr); }

static std::string Show(double x) {
    char text[32];
    std::snprintf(text, sizeof text, "%.17g", x);
    return text;
}

struct AnyProbe {
    virtual ~AnyProbe() = default;
    virtual std::string Answer(const Words& words) = 0;
};

// Unreal and windows.h have these.
#define check(condition) macro!
#define TEXT(text) macro!
#define PI macro!

#include "games.h"

namespace AwkwardData {
#include "typed.inc"
}

static std::string Rows(const AwkwardData::Bundle& bundle) {
    using namespace AwkwardData;
    const auto& tables = bundle.Tables;
    std::ostringstream out;
    out << std::boolalpha;
    for (const QuestsRow q : tables.Quests) {
        out << q.Id() << ' ' << q.Title() << ' ' << (q.Kind() == QuestsKind::Main) << ' ' << (q.Kind() == QuestsKind::主线) << ' '
            << (q.Next() ? q.Next()->Id() : -1) << ' ' << q.Odds().value_or(-1) << ' ' << q.Open() << ' ' << q.Date().days;
        for (const auto step : q.Steps()) out << ' ' << step;
        if (const auto notes = q.Notes()) out << ' ' << (*notes)[1];
        for (const auto cost : q.Cost()) out << ' ' << cost.Item().Title() << ' ' << cost.Count();
        if (const auto boss = q.Boss()) out << ' ' << boss->Unit().Name() << ' ' << (boss->Mood() == QuestsBossMood::Angry);
        out << "; ";
    }
    const long before = allocations;
    const double found[] = {
        tables.Chart.Find(ChartFrom::Fire, "grass", true)->Factor(), tables.Chart.Find(ChartFrom::Fire, "𠮷", false)->Factor(),
        tables.Chart.Find(ChartFrom::Fire, "ｚ", false)->Factor(), tables.Chart.Find(ChartFrom::Water, "main", false)->Factor(),
        double(tables.Rewards.Find(2)->Gold()), double(tables.Days.Find({20881}, 0.5)->RowIndex()), double(tables.任务.Find(1)->编号())};
    if (allocations != before) return "allocated";
    for (const double x : found) out << x << ' ';
    out << (tables.Chart.Find(ChartFrom::Water, "grass", false) || tables.Quests.Find(3) || tables._1001.Find(1)) << "; ";
    const auto item = *tables.Items.Find("x");
    for (const auto n : {item.Type(), item.Func(), item.Namespace(), item._2nd(), item.名字(), item.U20bb7(), item.MaxHp_088657(),
                         item.MaxHp_55ade0(), item.Null(), item.Pi(), item.RowIndex_6986ff()}) {
        out << n << ' ';
    }
    out << (item.Gas().Id() == AttributeId::攻击) << ' ' << bundle.Attributes.Get(AttributeId::FireRes_ee5dab).Name() << ' '
        << bundle.Tags.Get(TagId::状态眩晕).Name();
    return out.str();
}

int main(int, char** arguments) {
    std::ifstream script(arguments[1]);
    std::unique_ptr<AnyProbe> probe;
    for (std::string line; std::getline(script, line);) {
        Words words;
        std::istringstream parts(line);
        for (std::string word; std::getline(parts, word, '\t');) words.push_back(word);
        if (words[0] == "open") probe.reset(ProbeOf(words[1]));
        if (words[0] == "rows") std::cout << Rows(*static_cast<AwkwardData::Probe&>(*probe).bundle) << std::endl;
        else if (words[0] == "typed") std::cout << AwkwardData::Typed().Answer(static_cast<AwkwardData::Probe&>(*probe).bundle->Tables, words[1]) << std::endl;
        else std::cout << probe->Answer(words) << std::endl;
    }
}
