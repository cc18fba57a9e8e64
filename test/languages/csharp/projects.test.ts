import { test } from "bun:test"
import { checkCalls } from "../../support/fixture"

const PRESSES = `
    // file: app/Hard.cs
    namespace Dairy.Hard;
    static class Press { public static void /*def:hard*/Squeeze() {} }
    // file: app/Soft.cs
    namespace Dairy.Soft;
    static class Press { public static void /*def:soft*/Squeeze() {} }`

test.each([
  ["'$(Kind)' == 'SOFT'", "soft"],
  ["'$(Kind)' != 'soft' or '$(Unset)' != ''", "hard"],
  ["$(MSBuildProjectName.EndsWith('.Tests')) And !($(Late) == false)", "soft"],
  ["Exists('Gone.props')", "hard"],
  ["'$(Configuration)' == 'Debug' and '$(Kind)' == 'hard'", "hard"],
  ["'$(Configuration)|$(Platform)' == 'Debug|AnyCPU'", "none"],
  ["$([System.DateTime]::Now.Year) &gt; 2000", "none"],
])("usings under the condition %s lead to %s", (condition, target) =>
  checkCalls(`
    // file: Directory.Build.props
    <Project><PropertyGroup><Kind Condition="'$(Kind)' == ''">soft</Kind></PropertyGroup></Project>
    // file: app/Directory.Build.props
    <Project>
      <Import Project="$([MSBuild]::GetPathOfFileAbove('Directory.Build.props', '$(MSBuildThisFileDirectory)../'))" />
      <ItemGroup><Using Include="Dairy.Hard" /></ItemGroup>
    </Project>
    // file: app/Dairy.Tests.csproj
    <Project Sdk="Microsoft.NET.Sdk">
      <ItemGroup Condition="${condition}"><Using Remove="Dairy.Hard" /><Using Include="Dairy.Soft" /></ItemGroup>
      <PropertyGroup><TargetFramework>net10.0</TargetFramework><Late>true</Late></PropertyGroup>
      <Target Name="Later"><ItemGroup><Using Remove="Dairy.Soft" /></ItemGroup></Target>
    </Project>${PRESSES}
    // file: app/Main.cs
    /*call:${target}*/Press.Squeeze();
  `),
)

test("a Choose takes its first branch that holds, and metadata may be elements", () =>
  checkCalls(`
    // file: app/Dairy.csproj
    <Project Sdk="Microsoft.NET.Sdk">
      <PropertyGroup><TargetFramework>net10.0</TargetFramework></PropertyGroup>
      <Choose>
        <When Condition="'$(TargetFramework)' == 'net48'"><ItemGroup><Using Include="Dairy.Hard" /></ItemGroup></When>
        <When Condition="true"><ItemGroup><Using Include="$(RootNamespace).Soft" /></ItemGroup></When>
        <Otherwise><ItemGroup><Using Include="Dairy.Hard" /></ItemGroup></Otherwise>
      </Choose>
      <ItemGroup><Using Include="Dairy.Hard.Press"><Static>false</Static><Alias>Vice</Alias></Using></ItemGroup>
    </Project>${PRESSES}
    // file: app/Main.cs
    /*call:soft*/Press.Squeeze();
    /*call:hard*/Vice.Squeeze();
  `))

test("the SDK's implicit usings bring in the project's extension methods", () =>
  checkCalls(`
    // file: web/Web.csproj
    <Project Sdk="Microsoft.NET.Sdk.Web">
      <PropertyGroup><TargetFramework>net10.0</TargetFramework><ImplicitUsings>enable</ImplicitUsings></PropertyGroup>
      <ItemGroup><Using Remove="System.Linq" /></ItemGroup>
    </Project>
    // file: web/Extensions.cs
    namespace Microsoft.Extensions.DependencyInjection { static class A { public static void /*def:add*/Add(this Shop shop) {} } }
    namespace System.Linq { static class B { public static void Add(this Shop shop) {} } }
    // file: web/Main.cs
    var shop = new Shop();
    shop./*call:add*/Add();
    class Shop {}
  `))

test("a file sees the projects that its own refers to, and the global usings that it compiles", () =>
  checkCalls(`
    // file: Directory.Build.props
    <Project><PropertyGroup><TargetFramework>net10.0</TargetFramework></PropertyGroup></Project>
    // file: Usings.cs
    global using Dairy;
    // file: new/New.csproj
    <Project Sdk="Microsoft.NET.Sdk" />
    // file: new/Press.cs
    namespace Dairy;
    public static class Press { public static void /*def:new*/Squeeze() {} }
    // file: old/Old.csproj
    <Project Sdk="Microsoft.NET.Sdk" />
    // file: old/Press.cs
    global using static Dairy.Press;
    namespace Dairy;
    public static class Press { public static void Squeeze() {} }
    public static class Console { public static void WriteLine() {} }
    // file: middle/Middle.csproj
    <Project Sdk="Microsoft.NET.Sdk"><ItemGroup><ProjectReference Include="..\\new\\New.csproj" /></ItemGroup></Project>
    // file: app/App.csproj
    <Project Sdk="Microsoft.NET.Sdk"><ItemGroup>
      <ProjectReference Include="../middle/Middle.csproj" />
      <ProjectReference Include="../old/Old.csproj" ReferenceOutputAssembly="false" />
      <Compile Include="../Usings.cs" />
    </ItemGroup></Project>
    // file: app/Main.cs
    using System;
    /*call:new*/Press.Squeeze();
    /*call:none*/Console.WriteLine();
  `))

test("a project whose references cannot be known sees all the others", () =>
  checkCalls(`
    // file: app/App.csproj
    <Project />${PRESSES}
    // file: a/A.csproj
    <Project><ItemGroup><ProjectReference Include="$(SolutionDir)app/App.csproj" /></ItemGroup></Project>
    // file: a/Main.cs
    Dairy.Soft.Press./*call:soft*/Squeeze();
    // file: b/B.csproj
    <Project><ItemGroup><Reference Include="App, Version=1.0.0.0" /></ItemGroup></Project>
    // file: b/Main.cs
    Dairy.Soft.Press./*call:soft*/Squeeze();
    // file: c/C.csproj
    <Project><ItemGroup><ProjectRefer
    // file: c/Main.cs
    Dairy.Soft.Press./*call:soft*/Squeeze();
  `))
