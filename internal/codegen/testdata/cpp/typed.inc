// Reads a part of the tables that have named types, as numbers. Reading them must not allocate.

struct Typed {
    std::vector<double> numbers;

    std::string Answer(const OwnTables& tables, const std::string& part) {
        numbers.reserve(100);
        const long before = allocations;
        Read(tables, part);
        if (allocations != before) return "allocated";
        std::string text;
        for (const double x : numbers) text += (text.empty() ? "" : " ") + Show(x);
        return text;
    }

    template <class... N>
    void Add(N... values) {
        (numbers.push_back(static_cast<double>(values)), ...);
    }

    void Read(const OwnTables& t, const std::string& part) {
        const SkillsRow first = *t.Skills.Find(1), second = *t.Skills.Find(2);
        const gas::DateTime opens(std::chrono::seconds(1804154949));
        for (const auto skill : t.Skills) {
            if (part == "words") {
                Add(skill.Element(), IsKnown(skill.Element()), skill.Moves() & Terrain(0xFFFF), IsKnown(skill.Moves()), HasAll(skill.Moves(), Terrain::Land));
            }
            for (const ActionRow action : part == "actions" ? skill.Actions() : gas::List<ActionRow>()) {
                Add(IsKnown(action.Type()), action.Delay());
                if (const auto damage = action.AsDamage(); damage && action.Type() == ActionCase::Damage) Add(damage->Amount());
                if (const auto buff = action.AsBuff()) Add(buff->Id(), buff->Turns());
                if (action.AsWait()) Add(-1);
            }
        }
        if (part == "resist") {
            for (const auto [element, share] : first.Resist()) Add(element, share, *first.Resist().Find(element));
            Add(first.Resist().Find(Element::None) || second.Resist().Find(Element::Fire));
        } else if (part == "trees") {
            for (const NodeRow node : t.Trees) Node(node);
        } else if (part == "rest") {
            for (const PrizeRow prize : first.Prizes()) Add(prize.Skill().Id(), prize.Times());
            for (const auto line : first.Grid()) {
                Add(-line.size());
                for (const auto n : line) Add(n);
            }
            Add(first.Opens().time_since_epoch().count(), second.Opens().time_since_epoch().count(), first.Drops()->Find("首领")->Times());
            Add(second.Drops() || first.Unlocks().Find(first), *first.Unlocks().Find(second)->Find(opens));
            Add(t.Events.Find(opens, Element::Water)->Gems(), t.Rules.MaxLevel());
            for (std::optional<StepRow> step = t.Rules.Steps(); step; step = step->Next()) Add(step->N());
            Add(*t.Rules.Pages()[1].Find(10), *t.Rules.ByShare().Find(0.5), *t.Rules.ByTruth().Find(true), *t.Rules.ByDay().Find({20881}));
            Add(AttributeId::Attack);
        }
    }

    void Node(NodeRow node) {
        Add(node.Id());
        if (const auto leaf = node.AsLeaf()) Add(100 * int(leaf->Element()));
        if (const auto each = node.AsEach()) {
            for (const NodeRow child : each->Children()) Node(child);
            if (each->Otherwise()) Node(*each->Otherwise());
        }
    }
};
