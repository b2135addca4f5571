// The part of the probe that is compiled once for each game.

struct Unit : gas::Actor {
    int level = 1;
    double xp = 0, points = 0;
    std::map<AttributeId, double> values, bases;
    std::map<TagId, bool> tags;
    std::map<int, double> stacks, remaining, cooldowns;

    template <class Map, class Key>
    static auto At(const Map& map, Key key) {
        return map.count(key) > 0 ? map.at(key) : typename Map::mapped_type();
    }

    double Value(AttributeId id) const override { return At(values, id); }
    double Base(AttributeId id) const override { return At(bases, id); }
    int Level() const override { return level; }
    double Xp() const override { return xp; }
    double Points() const override { return points; }
    bool Has(TagId id) const override { return At(tags, id); }
    double StackCount(int effect) const override { return At(stacks, effect); }
    double Remaining(int effect) const override { return At(remaining, effect); }
    double Cooldown(int ability) const override { return At(cooldowns, ability); }
    std::map<int, double> charges;
    double Charges(int ability) const override { return At(charges, ability); }
};

struct PlainUnit : gas::Actor {
    double Value(AttributeId) const override { return 0; }
    int Level() const override { return 1; }
    bool Has(TagId) const override { return false; }
};

struct FixedRoll : gas::Roller {
    double share = 0;

    bool Chance(double p) override { return p >= 1 - share; }
    double RandInt(std::int64_t low, std::int64_t high) override { return Random(double(low), double(high)); }
    double Dice(std::int64_t count, std::int64_t sides) override { return RandInt(count, count * sides); }
    double Random(double low, double high) override { return gas::Product(low, 1 - share) + gas::Product(high, share); }
};

struct Probe : AnyProbe {
    std::vector<char> bytes;
    std::unique_ptr<const Bundle> bundle;
    Unit units[2];
    FixedRoll roller;
    std::vector<TagId> itemTags;

    std::string Open(const std::string& path) {
        std::ifstream file(path, std::ios::binary | std::ios::ate);
        bytes.resize(1 + std::size_t(file.tellg()));  // so that it is not aligned, and ends where the allocation does
        file.seekg(0).read(bytes.data() + 1, std::streamsize(bytes.size() - 1));
        auto opened = Bundle::Open(bytes.data() + 1, bytes.size() - 1);
        bundle = std::move(opened.bundle);
        const char* refusals[] = {"None", "NotBundle", "Damaged", "Newer", "Mismatch"};
        return refusals[int(opened.error.refusal)];
    }

    template <class Work>
    std::string Measure(Work work, bool isText = false, bool mayAllocate = false) {
        const long before = allocations;
        const gas::Result result = work();
        if (allocations != before && !mayAllocate) return "allocated";
        if (result.Ok()) return isText ? "text " + std::string(bundle->Text(result.value)) : Show(result.value);
        const char* codes[] = {"", "not-finite", "out-of-range", "limit", "unknown-name", "missing-field", "conflict"};
        return codes[int(result.problem)] + (" " + result.Message());
    }

    // Whatever opened must be safe to use.
    void Touch() {
        const double variables[8] = {};
        gas::Inputs in{&units[0], &units[1], &roller, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, variables, itemTags, itemTags};
        for (const auto formula : bundle->Formulas) (void)formula.Evaluate(in).Message();
        for (const auto curve : bundle->Curves) (void)(curve.At(-3) + curve.At(1.5) + curve.At(1e9));
        for (const auto profile : bundle->Profiles) (void)profile.LevelAt(1e9);
        for (const auto attribute : bundle->Attributes) {
            for (const auto unit : bundle->Units) (void)attribute.Value(unit.Base(attribute.Id(), units[0]).value, {}, units[0]);
        }
    }

    std::string Answer(const Words& w) override {
        const std::string& what = w[0];
        if (what == "open") return Open(w[2]);
        if (what == "touch") return bundle ? (Touch(), "") : "";
        if (what == "curve") return Measure([&] { return gas::Result::Of(bundle->Curves.Find(w[1])->At(Number(w[2]))); });
        if (what == "level") return std::to_string(bundle->Profiles.Find(w[1])->LevelAt(Number(w[2])));
        if (what == "points") return Measure([&] { return bundle->Profiles.Find(w[1])->PointsAt(std::stoi(w[2])); });
        if (what == "base") return Measure([&] { return bundle->Units.Find(w[1])->Base(bundle->Attributes.Find(w[2])->Id(), units[0]); });
        if (what == "value") {
            const auto attribute = *bundle->Attributes.Find(w[1]);
            std::vector<gas::HeldModifier> held;
            for (std::size_t i = 3; i < w.size(); i += 5) {
                held.push_back({bundle->Attributes.Find(w[i])->Id(), gas::Op(std::stoi(w[i + 1])), *bundle->Layers.Find(w[i + 2]),
                                Number(w[i + 3]), Number(w[i + 4])});
            }
            return Measure([&] { return attribute.Value(Number(w[2]), held, units[0]); });
        }
        if (what == "formula" || what == "magnitude") {
            std::vector<double> variables;
            for (std::size_t i = 4; i < w.size(); ++i) variables.push_back(Number(w[i]));
            const double rank = Number(w[2]);
            roller.share = Number(w[3]);
            gas::Inputs in{&units[0], &units[1], &roller, rank, 1, 0, rank + 1, 0, 0, 0, rank + 2, rank + 3, rank + 4, rank + 5, variables, itemTags, gas::View<TagId>()};
            if (what == "magnitude") return Measure([&] { return bundle->Magnitudes.Find(w[1])->Evaluate(in); });
            const auto formula = bundle->Formulas[std::stoi(w[1])];
            const auto nodes = formula.Nodes();
            return Measure([&] { return formula.Evaluate(in); }, nodes[nodes.size() - 1].Type() == gas::NodeType::Text, nodes.size() > 10000);
        }
        if (what == "bare") return Measure([&] { return bundle->Formulas[std::stoi(w[1])].Evaluate({}); });
        if (what == "plain") {
            const PlainUnit plain;
            gas::Inputs in;
            in.source = &plain;
            return Measure([&] { return bundle->Formulas[std::stoi(w[1])].Evaluate(in); });
        }
        if (what == "unset") return Measure([] { return gas::Result(); });
        if (what == "item") return itemTags = {bundle->Tags.Find(w[1])->Id()}, "";
        Unit& unit = units[std::stoi(w[1])];
        if (what == "unit") {
            unit = Unit();
            unit.level = std::stoi(w[3]), unit.xp = Number(w[4]), unit.points = Number(w[5]);
        } else if (what == "attribute") {
            const AttributeId id = bundle->Attributes.Find(w[2])->Id();
            unit.values[id] = Number(w[3]), unit.bases[id] = Number(w[4]);
        } else if (what == "tag") {
            for (const auto tag : bundle->Tags) unit.tags[tag.Id()] |= bundle->Tags.Find(w[2])->Matches(tag.Id());
        } else if (what == "effect") {
            const int effect = bundle->Effects.Find(w[2])->RowIndex();
            unit.stacks[effect] = Number(w[3]), unit.remaining[effect] = Number(w[4]);
        } else if (what == "charges") {
            unit.charges[bundle->Abilities.Find(w[2])->RowIndex()] = Number(w[3]);
        } else if (what == "cooldown") {
            unit.cooldowns[bundle->Abilities.Find(w[2])->RowIndex()] = Number(w[3]);
        }
        return "";
    }
};
