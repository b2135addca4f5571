// An open bundle's assets, checked and ready to be worked out.
#pragma once

#include <memory>

#include "GasCurves.h"
#include "GasProgram.h"

namespace GameData::gas {

/// Any number of threads may read a Game.
class Game : public Assets {
public:
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;

    /// The text that a formula of that type came to.
    std::string_view Text(double value) const {
        const double count = file_.textEnds.size + static_cast<double>(file_.words.size());
        return value >= 0 && value < count ? file_.Text(static_cast<int>(value)) : std::string_view();
    }

protected:
    Game() = default;
    ~Game() = default;

    template <class BindOwn>
    Error Prepare(const void* data, std::size_t size, std::string_view group, BindOwn bindOwn) {
        file_.game = this;
        Error error = FileReader::Read(data, size, file_);
        if (!error) error = CheckTables(file_);
        if (error) return error;
        Binder binder(file_, error);
        binder.Group(group);
        Assets::bind(binder);
        bindOwn(binder);
        return error ? error : CheckAssets();
    }

private:
    friend class Evaluation;

    // Names the first variable, from an index on, that a formula reads. Its path leads to the asset that has them.
    std::string_view VariableName(FormulaRow formula, int from) const {
        int id = 0x7FFFFFFF;
        for (const Step& step : programs_[static_cast<std::size_t>(formula.RowIndex())].steps) {
            if (step.op == NodeOp::Variable && step.id >= from) id = (std::min)(id, step.id);
        }
        const std::string_view path = formula.Path(), kind = path.substr(0, path.find('.')), rest = path.substr(path.find('.') + 1);
        const std::string_view owner = rest.substr(0, rest.find('.'));
        std::string_view name;
        const auto look = [&](std::string_view of, const auto& table) {
            const auto asset = table.Find(owner);
            if (kind == of && asset && id < asset->Variables().size()) name = asset->Variables()[id].Name();
        };
        look("effects", Effects);
        look("abilities", Abilities);
        look("items", Items);
        look("affixes", Affixes);
        look("loot", Loot);
        const auto magnitude = Magnitudes.Find(owner);
        if (kind == "magnitudes" && magnitude && id < magnitude->Params().size()) name = magnitude->Params()[id];
        return name.empty() ? "a capture or a roll among the variables" : name;
    }

    Error CheckAssets() {
        for (const CurveRow curve : Curves) {
            if (!IsSound(curve)) return Damaged("the keys of the curve " + std::string(curve.Name()) + " do not rise");
        }
        for (const ProfileRow profile : Profiles) {
            if (!IsSound(profile)) return Damaged("the levels of the profile " + std::string(profile.Name()) + " do not rise");
        }
        for (const TagRow tag : Tags) {
            const auto parent = tag.Parent();
            if (parent && parent->RowIndex() >= tag.RowIndex()) return Damaged("a tag comes before its parent");
        }
        for (const Column& table : file_.tables) {
            if (!IsBuiltIn(table.name)) ownTables_.push_back(&table);
        }
        Compiler compiler(*this, ownTables_);
        programs_.reserve(static_cast<std::size_t>(Formulas.size()));
        for (const FormulaRow formula : Formulas) {
            if (!compiler.Compile(formula, programs_.emplace_back())) {
                return Damaged("the formula of " + std::string(formula.Path()) + " is malformed");
            }
        }
        return {};
    }

    File file_;
    std::vector<const Column*> ownTables_;
    std::vector<Program> programs_;
};

/// A bundle, or else the reason why there is none.
template <class B>
struct Opened {
    std::unique_ptr<const B> bundle;
    Error error;
};

inline bool TagRow::Matches(TagId query) const {
    for (std::optional<TagRow> tag = *this; tag; tag = tag->Parent()) {
        if (tag->Id() == query) return true;
    }
    return false;
}

inline std::optional<LayerRow> LayerTable::Find(std::string_view name) const {
    for (const LayerRow layer : *this) {
        if (layer.Name() == name) return layer;
    }
    return std::nullopt;
}

}  // namespace GameData::gas
